package dev.annals.internal.harmonise.checks;

import dev.annals.internal.base.message.Report;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import java.util.List;

/** A change to a register's dictionary. */
public interface Edit {
  /** Whether it is meant for this register. */
  boolean concerns(String register, List<Part> parts);

  /**
   * The choices after the change.
   *
   * @throws AnnalsException with all that is wrong with it
   */
  Choices apply(Dictionary current, Report report);

  /** Where the edit put a variable, to tell the user where to mend it. */
  default String place(String uniname) {
    return uniname;
  }

  /** Where the edit put a derivation. */
  default String place(Assignment derivation) {
    return new Written().place(derivation);
  }
}

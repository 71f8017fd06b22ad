package dev.annals.internal.harmonise.checks;

import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.List;

/** A change to a register's dictionary. */
public interface DictionaryEdit {
  /** Whether it is meant for this register. */
  boolean concerns(String register, List<Part> parts);

  /**
   * The choices after the change.
   *
   * @throws AnnalsException with all that is wrong with it
   */
  Choices apply(RegisterDictionary current, SummaryBuilder report);

  /** Where the edit put a variable, to tell the user where to mend it. */
  default String place(String uniname) {
    return uniname;
  }

  /** Where the edit put a derivation. */
  default String place(Assignment derivation) {
    return new WrittenAssignments().place(derivation);
  }
}

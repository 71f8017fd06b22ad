package dev.annals.internal.harmonise.checks;

import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.List;

/** A change to a register's dictionary. */
public interface DictionaryEdit {
  /** Whether the edit is meant for this register. */
  boolean concerns(String register, List<Part> parts);

  /**
   * Returns the choices after the edit.
   *
   * @throws AnnalsException listing every mistake in the edit
   */
  Choices apply(RegisterDictionary current, DataProbe probe, SummaryBuilder summary);

  /** Returns where the edit wrote each thing. Call it after {@link #apply}. */
  default ChoicePlaces places() {
    return ChoicePlaces.UNKNOWN;
  }
}

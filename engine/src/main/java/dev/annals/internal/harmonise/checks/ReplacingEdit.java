package dev.annals.internal.harmonise.checks;

import dev.annals.internal.sql.defined.TableDefinition;
import dev.annals.internal.sql.dictionary.Choices;
import java.util.List;
import java.util.Map;

/**
 * An edit that gives registers all their choices at once, and the store its defined tables, as a
 * recipe does. It renames nothing, and a mistake in it stops the whole update.
 */
public interface ReplacingEdit extends DictionaryEdit {

  /** Returns those of the choices that need not fit the data. Call it after {@link #apply}. */
  Choices unchecked();

  /** Returns the store's definitions after the edit. */
  List<TableDefinition> definitions(List<TableDefinition> stored);

  /** Refuses those faults of defined tables, by name, that are mistakes in the edit. */
  void checkTables(Map<String, String> faults);
}

package dev.annals.internal.use.query;

import dev.annals.DictionaryEntry;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A variable as the public API gives it. */
record Entry(
    String uniname,
    String uniclass,
    String classMode,
    String uniqueClasses,
    double coverage,
    @Nullable String label,
    List<String> names)
    implements DictionaryEntry {

  static List<DictionaryEntry> of(Dictionary dictionary) {
    return dictionary.shown().stream().map(Entry::of).toList();
  }

  private static DictionaryEntry of(Variable variable) {
    List<String> names =
        variable.occurrences().stream()
            .map(occurrence -> occurrence.column().name())
            .distinct()
            .toList();
    return new Entry(
        variable.uniname(),
        variable.uniclass().text(),
        variable.classMode(),
        variable.uniqueClasses(),
        variable.coverage(),
        variable.label(),
        names);
  }
}

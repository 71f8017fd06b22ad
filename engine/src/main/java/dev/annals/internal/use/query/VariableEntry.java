package dev.annals.internal.use.query;

import dev.annals.DictionaryEntry;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A variable as the public API gives it. */
record VariableEntry(
    String uniname,
    String uniclass,
    String classMode,
    String uniqueClasses,
    double coverage,
    @Nullable String label,
    List<String> names,
    Map<String, String> sourceLabels)
    implements DictionaryEntry {

  static List<DictionaryEntry> of(RegisterDictionary dictionary) {
    return dictionary.shown().stream().map(VariableEntry::of).toList();
  }

  private static DictionaryEntry of(Variable variable) {
    List<String> names =
        variable.occurrences().stream()
            .map(occurrence -> occurrence.column().name())
            .distinct()
            .toList();
    Map<String, String> labels = new LinkedHashMap<>();
    variable.sourceLabels().forEach((label, years) -> labels.put(label, years.text()));
    return new VariableEntry(
        variable.uniname(),
        variable.uniclass().text(),
        variable.classMode(),
        variable.uniqueClasses(),
        variable.coverage(),
        variable.label(),
        names,
        Collections.unmodifiableMap(labels));
  }
}

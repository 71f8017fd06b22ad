package dev.annals.internal.sql.dictionary;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.classes.Uniclass;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One row of the dictionary.
 *
 * @param proposed the class that the data suggests
 * @param chosen the class that the user set, if any
 * @param coverage the percentage of parts that have it
 * @param occurrences its columns, oldest part first
 */
public record Variable(
    String uniname,
    Uniclass proposed,
    @Nullable Uniclass chosen,
    double coverage,
    List<Occurrence> occurrences) {

  public Uniclass uniclass() {
    return chosen == null ? proposed : chosen;
  }

  /** The commonest class of its columns; ties are joined. */
  public String classMode() {
    Map<String, Long> counts = classCounts();
    long most = Collections.max(counts.values());
    return counts.entrySet().stream()
        .filter(e -> e.getValue() == most)
        .map(Map.Entry::getKey)
        .collect(joining("; "));
  }

  /** The classes of its columns, in order of appearance. */
  public String uniqueClasses() {
    return String.join("; ", classCounts().keySet());
  }

  /** Its latest label. */
  public @Nullable String label() {
    return occurrences.stream()
        .map(o -> o.column().label())
        .filter(Objects::nonNull)
        .reduce((older, newer) -> newer)
        .orElse(null);
  }

  private Map<String, Long> classCounts() {
    return occurrences.stream()
        .collect(groupingBy(o -> o.uniclass().text(), LinkedHashMap::new, Collectors.counting()));
  }
}

package dev.annals.internal.sql.dictionary;

import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.UniclassParser;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The class that a column was read as, where its Parquet type does not say it: a factor, an exact
 * type, or any class with cells that do not fit, which keep the column as text.
 *
 * @param cells how many it has of each type, where the commonest type chose the class
 * @param since when its source was first added, in milliseconds; 0 until it is in a part
 */
public record ReadAsClass(String className, @Nullable Map<String, Long> cells, long since) {

  public static ReadAsClass of(Uniclass uniclass) {
    return new ReadAsClass(uniclass.text(), null, 0);
  }

  public Uniclass uniclass() {
    return UniclassParser.parse(className).orElseThrow();
  }

  /** Whether the class stays when other years arrive. */
  public boolean lasts() {
    return cells != null;
  }

  public ReadAsClass addedAt(long millis) {
    return new ReadAsClass(className, cells, millis);
  }

  /** What several columns that are joined into one were read as, if they agree on anything. */
  public static Optional<ReadAsClass> common(List<PartColumn> columns) {
    List<ReadAsClass> intents =
        columns.stream().map(PartColumn::intent).filter(Objects::nonNull).toList();
    Optional<ReadAsClass> lasting = firstLasting(intents.stream());
    if (lasting.isPresent() || intents.isEmpty()) {
      return lasting.map(
          first -> new ReadAsClass(first.className, cells(intents.stream()), first.since));
    }
    Set<Uniclass> classes = columns.stream().map(PartColumn::uniclass).collect(toSet());
    if (classes.size() == 1) {
      return Optional.of(intents.get(0));
    }
    return classes.stream().allMatch(one -> one.type().isNumber())
        ? Optional.of(of(PlainClass.NUMERIC))
        : Optional.empty();
  }

  /** Returns the lasting class that was added first, or in a tie the earlier in the stream. */
  static Optional<ReadAsClass> firstLasting(Stream<ReadAsClass> intents) {
    return intents
        .filter(ReadAsClass::lasts)
        .reduce((one, next) -> next.since < one.since ? next : one);
  }

  /** Adds up the number of cells of each type in these columns. */
  public static Map<String, Long> cells(Stream<ReadAsClass> intents) {
    Map<String, Long> sums = new TreeMap<>();
    intents
        .map(ReadAsClass::cells)
        .filter(Objects::nonNull)
        .forEach(own -> own.forEach((type, n) -> sums.merge(type, n, Long::sum)));
    return sums;
  }
}

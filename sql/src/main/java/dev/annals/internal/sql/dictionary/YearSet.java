package dev.annals.internal.sql.dictionary;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some years, as users write them: {@code 2007}, {@code 1998-2007}, {@code -2007}, {@code 2008-},
 * {@code undated} for a part without a year, or several of these with commas between.
 *
 * @param text in that form; empty for all years, and then for a part without a year too
 */
public record YearSet(String text) {
  public static final YearSet ALL = new YearSet("");

  private static final int LAST = 9999;
  public static final String UNDATED = "undated";
  private static final Pattern SPAN = Pattern.compile("\\d{4}|\\d{4}-(\\d{4})?|-\\d{4}|" + UNDATED);

  /** The spans of each text. Any number of rules share a few texts, and are asked for each part. */
  private static final Map<String, List<Span>> SPANS = new ConcurrentHashMap<>();

  private static final int MOST_REMEMBERED = 10_000;

  /** From one year to another, both included. */
  public record Span(int first, int last) {
    boolean overlaps(Span other) {
      return first <= other.last && other.first <= last;
    }
  }

  public static Optional<YearSet> parse(String written) {
    if (written.isEmpty()) {
      return Optional.of(ALL);
    }
    String text =
        written
            .replaceAll("[\\s\\u00a0]", "")
            .replaceAll("\\p{Pd}|:", "-")
            .replace(';', ',')
            .toLowerCase(Locale.ROOT);
    if (text.isEmpty() || text.equalsIgnoreCase("all")) {
      return Optional.of(ALL);
    }
    YearSet years = new YearSet(text.replace(",", ", "));
    boolean valid =
        Stream.of(text.split(",", -1)).allMatch(SPAN.asMatchPredicate())
            && years.spans().stream().allMatch(span -> span.first() <= span.last());
    return valid ? Optional.of(years) : Optional.empty();
  }

  /** The years from the first to the last, both included. */
  public static YearSet between(int first, int last) {
    if (first > last) {
      throw new IllegalArgumentException(
          "the first year, " + first + ", is after the last, " + last);
    }
    return new YearSet(
        IntStream.of(first, last)
            .mapToObj(year -> String.format(Locale.ROOT, "%04d", Math.max(0, Math.min(LAST, year))))
            .collect(Collectors.joining("-")));
  }

  /** Returns the set of exactly these years. An empty collection would give all years. */
  public static YearSet of(Collection<? extends @Nullable Integer> years) {
    NavigableSet<Integer> left = new TreeSet<>();
    years.stream().filter(Objects::nonNull).forEach(left::add);
    StringJoiner text = new StringJoiner(", ");
    while (!left.isEmpty()) {
      int first = left.first();
      int next = first;
      while (left.remove(next)) {
        next++;
      }
      text.add(next == first + 1 ? String.valueOf(first) : first + "-" + (next - 1));
    }
    if (years.stream().anyMatch(Objects::isNull)) {
      text.add(UNDATED);
    }
    return new YearSet(text.toString());
  }

  /** Returns a new list of every year in the set, with null for undated. */
  public List<@Nullable Integer> each() {
    List<@Nullable Integer> years = new ArrayList<>();
    spans().forEach(span -> IntStream.rangeClosed(span.first(), span.last()).forEach(years::add));
    if (contains(null)) {
      years.add(null);
    }
    return years;
  }

  public List<Span> spans() {
    if (SPANS.size() > MOST_REMEMBERED) {
      SPANS.clear();
    }
    return SPANS.computeIfAbsent(text, YearSet::spans);
  }

  public boolean contains(@Nullable Integer year) {
    if (year == null) {
      return text.isEmpty() || text.contains(UNDATED);
    }
    for (Span span : spans()) {
      if (span.first() <= year && year <= span.last()) {
        return true;
      }
    }
    return false;
  }

  public boolean overlaps(YearSet other) {
    return (contains(null) && other.contains(null))
        || spans().stream().anyMatch(span -> other.spans().stream().anyMatch(span::overlaps));
  }

  /** Returns these years less the others, if any are left. */
  public Optional<YearSet> without(YearSet others) {
    if (!overlaps(others)) {
      return Optional.of(this);
    }
    BitSet left = new BitSet();
    spans().forEach(span -> left.set(span.first(), span.last() + 1));
    others.spans().forEach(span -> left.clear(span.first(), span.last() + 1));
    StringJoiner rest = new StringJoiner(", ");
    for (int first = left.nextSetBit(0); first >= 0; ) {
      int last = left.nextClearBit(first) - 1;
      String span = (first == 0 ? "" : first) + "-" + (last == LAST ? "" : last);
      rest.add(first == last ? String.valueOf(first) : span.equals("-") ? "0000-" : span);
      first = left.nextSetBit(last + 1);
    }
    if (contains(null) && !others.contains(null)) {
      rest.add(UNDATED);
    }
    return rest.length() == 0 ? Optional.empty() : Optional.of(new YearSet(rest.toString()));
  }

  /** Whether the set has no first or no last year. */
  public boolean isOpen() {
    return spans().stream().anyMatch(span -> span.first() == 0 || span.last() == LAST);
  }

  /** Those of the given years that are among these, if any are. */
  public Optional<YearSet> among(Collection<@Nullable Integer> years) {
    List<@Nullable Integer> shared = years.stream().filter(this::contains).toList();
    return shared.isEmpty() ? Optional.empty() : Optional.of(of(shared));
  }

  /** Returns a phrase such as " in 1998-2007", which is empty for all years. */
  public String phrase() {
    return text.isEmpty() ? "" : " in " + text;
  }

  private static List<Span> spans(String text) {
    return text.isEmpty()
        ? List.of(new Span(0, LAST))
        : Stream.of(text.split(", "))
            .filter(span -> !span.equals(UNDATED))
            .map(YearSet::span)
            .toList();
  }

  private static Span span(String text) {
    String[] ends = text.split("-", -1);
    String last = ends[ends.length - 1];
    return new Span(
        ends[0].isEmpty() ? 0 : Integer.parseInt(ends[0]),
        last.isEmpty() ? LAST : Integer.parseInt(last));
  }
}

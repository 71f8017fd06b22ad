package dev.annals.internal.harmonise.suggest;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a column's cells look like, in its part or in a sample of it.
 *
 * @param cells how many have a value
 * @param codes the count of each value, where there are few
 * @param shares the share of the cells that each of those has, by its {@link #plain} spelling
 * @param shape the commonest form of a value, with 9 for a digit and A for a letter
 * @param numbers how the values are spread, where they are many different numbers
 * @param hashes the lowest hashes of the values, where they are many different texts
 */
record ValueSample(
    @Nullable Integer year,
    long cells,
    Map<String, Long> codes,
    Map<String, Double> shares,
    String shape,
    @Nullable NumberSpread numbers,
    Set<Integer> hashes) {
  /** A code counts as absent only where its share next door would have given this many cells. */
  static final double EXPECTED_CELLS = 5;

  private static final int MOST_CODES = 40;
  private static final int MOST_HASHES = 128;

  /** The spellings of the commonest codes, which the samples of all columns share. */
  private static final List<String> SMALL =
      IntStream.range(0, 100).mapToObj(Integer::toString).toList();

  private static final Pattern PADDING = Pattern.compile("^0+(?=\\d+$)");

  /** Summarises the count of each value, which is a number or a text. There is at least one. */
  static ValueSample of(@Nullable Integer year, Map<Object, Long> counts) {
    long cells = counts.values().stream().mapToLong(Long::longValue).sum();
    Map<String, Long> codes = new HashMap<>();
    if (counts.size() <= MOST_CODES) {
      counts.forEach((value, count) -> codes.merge(text(value), count, Long::sum));
    }
    Map<String, Double> shares = new HashMap<>();
    codes.forEach((code, count) -> shares.merge(plain(code), (double) count / cells, Double::sum));
    NumberSpread numbers = NumberSpread.of(counts, cells).orElse(null);
    Set<Integer> hashes =
        numbers != null || !codes.isEmpty()
            ? Set.of()
            : counts.keySet().stream()
                .map(value -> fold(text(value)).hashCode() * 0x9E3779B1)
                .sorted()
                .limit(MOST_HASHES)
                .collect(toSet());
    Object commonest = Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    return new ValueSample(
        year,
        cells,
        Map.copyOf(codes),
        Map.copyOf(shares),
        shape(text(commonest)),
        numbers,
        hashes);
  }

  /** Returns a code without the zeros that pad it. */
  static String plain(String code) {
    return code.startsWith("0") ? PADDING.matcher(code).replaceFirst("") : code;
  }

  double share(String code) {
    return (double) codes.getOrDefault(code, 0L) / cells;
  }

  /** Whether its values recur, as codes do and measurements do not. */
  boolean isRepetitive() {
    return !codes.isEmpty() && cells >= 2L * codes.size();
  }

  /** Whether its values are spread so unevenly that another column would hardly match by chance. */
  boolean isUneven() {
    return numbers != null
        || !hashes.isEmpty()
        || (codes.size() > 1
            && Collections.max(codes.values()) > 4 * Collections.min(codes.values()));
  }

  /** From 0 for nothing in common to 1. */
  double likeness(ValueSample other) {
    double overlap = 0;
    for (Map.Entry<String, Double> code : shares.entrySet()) {
      overlap += Math.min(code.getValue(), other.shares.getOrDefault(code.getKey(), 0.0));
    }
    if (isRepetitive() && other.isRepetitive()) {
      return overlap;
    }
    if (numbers != null && other.numbers != null) {
      return Math.max(overlap, numbers.likeness(other.numbers));
    }
    double common =
        (double) hashes.stream().filter(other.hashes::contains).count()
            / Math.max(1, Math.min(hashes.size(), other.hashes.size()));
    boolean sameForm = isRepetitive() == other.isRepetitive() && shape.equals(other.shape);
    return Math.max(Math.max(overlap, common), sameForm ? 0.5 : 0);
  }

  private static String text(Object value) {
    if (value instanceof Double number
        && number >= 0
        && number < SMALL.size()
        && number == Math.rint(number)) {
      return SMALL.get(number.intValue());
    }
    return value instanceof Double number && Double.isFinite(number)
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : value.toString();
  }

  private static String shape(String value) {
    return value
        .chars()
        .limit(MOST_CODES)
        .mapToObj(
            c -> Character.isDigit(c) ? "9" : Character.isLetter(c) ? "A" : Character.toString(c))
        .collect(joining());
  }
}

package dev.annals.internal.use.report;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.Profile;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.use.profile.ValueHistogram;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of values, or ranges of values, against years. */
record ValueDistribution(String title, List<Line> lines) {
  private static final int MOST_LINES = 24;
  private static final int OF_ALL_YEARS = 8;
  private static final Pattern NUMBER =
      Pattern.compile("-?[0-9]{1,40}(\\.[0-9]{1,40})?(e[+-]?[0-9]{1,3})?");

  /** A value is worth a line of its own beside a histogram if it fills one cell in so many. */
  private static final int NOTABLE = 20;

  /** Stands for the count of a value that is not among the commonest, and so is not known. */
  private static final long UNKNOWN = -1;

  /**
   * One value or range.
   *
   * @param label what the code means, if that is known
   */
  record Line(String value, @Nullable String label, long all, List<Long> years) {}

  static List<ValueDistribution> of(VariableHistory history, @Nullable ValueHistogram histogram) {
    List<ValueDistribution> distributions = new ArrayList<>();
    if (histogram != null) {
      distributions.add(histogram(histogram));
    }
    Profile.Figures whole = history.whole();
    boolean few = whole.distinct() <= MOST_LINES;
    List<String> values =
        few
            ? whole.commonest().stream().map(Profile.Frequency::value).sorted(order()).toList()
            : Stream.concat(
                    commonest(history, histogram == null || !history.labels().isEmpty()),
                    history.advice().shiftingCodes())
                .distinct()
                .toList();
    if (!values.isEmpty()) {
      Map<String, List<ValueLabel>> labels =
          history.labels().stream().collect(groupingBy(label -> code(history, label.value())));
      List<Line> lines = new ArrayList<>();
      for (String value : values) {
        lines.add(line(history, value, labels.getOrDefault(code(history, value), List.of())));
      }
      String some =
          history.advice().shifts().isEmpty()
              ? "Commonest values"
              : "Commonest and shifting values";
      distributions.add(new ValueDistribution(few ? "Values" : some, lines));
    }
    return distributions;
  }

  private static ValueDistribution histogram(ValueHistogram histogram) {
    List<String> edges = histogram.edges();
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i + 1 < edges.size(); i++) {
      int bin = i;
      List<Long> years = histogram.counts().stream().map(year -> year.get(bin)).toList();
      long all = years.stream().mapToLong(Long::longValue).sum();
      lines.add(new Line(edges.get(bin) + " to <" + edges.get(bin + 1), null, all, years));
    }
    return new ValueDistribution("Histogram", lines);
  }

  /** The commonest of all years, and then each year's own, which a new coding brings. */
  private static Stream<String> commonest(VariableHistory history, boolean rareToo) {
    return Stream.concat(
            top(history.whole(), OF_ALL_YEARS, rareToo),
            history.years().stream().flatMap(year -> top(year, 2, rareToo)))
        .distinct()
        .limit(MOST_LINES);
  }

  private static Stream<String> top(Profile.Figures figures, int most, boolean rareToo) {
    return figures.commonest().stream()
        .limit(most)
        .filter(one -> one.count() > 1 && (rareToo || one.count() * NOTABLE >= figures.valid()))
        .map(Profile.Frequency::value);
  }

  private static Line line(VariableHistory history, String value, List<ValueLabel> labels) {
    String label =
        labels.stream()
            .map(one -> one.label() + (labels.size() > 1 ? one.years().phrase() : ""))
            .collect(joining("; "));
    return new Line(
        VariableDetail.cut(value),
        label.isEmpty() ? null : label,
        count(history.whole(), value),
        history.years().stream().map(year -> count(year, value)).toList());
  }

  private static long count(Profile.Figures figures, String value) {
    for (Profile.Frequency one : figures.commonest()) {
      if (one.value().equals(value)) {
        return one.count();
      }
    }
    return figures.distinct() > figures.commonest().size() ? UNKNOWN : 0;
  }

  /** Unless the variable is plain text, 5 and 05 are one code. */
  private static String code(VariableHistory history, String value) {
    return history.whole().uniclass().equals(PlainClass.CHARACTER.text())
        ? value
        : number(value).map(n -> n.stripTrailingZeros().toString()).orElse(value);
  }

  private static Comparator<String> order() {
    return comparing(
            (String value) ->
                number(value).map(BigDecimal::doubleValue).orElse(Double.POSITIVE_INFINITY))
        .thenComparing(Comparator.naturalOrder());
  }

  private static Optional<BigDecimal> number(String value) {
    return NUMBER.matcher(value).matches() ? Optional.of(new BigDecimal(value)) : Optional.empty();
  }
}

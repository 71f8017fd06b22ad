package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Comparator.comparing;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.Comparator;
import java.util.List;
import org.jooq.Field;

/** Finds the values that a factor takes. */
final class FactorLevels {
  private FactorLevels() {}

  /**
   * Returns a factor of the numbers in order and then the texts, or of none if they are too many.
   */
  static Uniclass.Factor of(List<VariableOccurrence> occurrences, DataProbe probe) {
    List<DataQuestion> counts =
        occurrences.stream().map(o -> o.ask(expr("count(distinct {0})", text(o)))).toList();
    DataProbe.Answers counted = probe.answer(counts);
    if (counts.stream().anyMatch(count -> counted.to(count) > Uniclass.Factor.MAX_LEVELS)) {
      return new Uniclass.Factor(List.of());
    }
    List<DataQuestion> lists =
        occurrences.stream()
            .map(o -> o.ask(expr("string_agg(distinct 'x' || hex({0}), ',')", text(o))))
            .toList();
    DataProbe.Answers listed = probe.answer(lists);
    List<String> levels =
        lists.stream()
            .flatMap(list -> listed.texts(list).stream())
            .distinct()
            .sorted(comparing(FactorLevels::number).thenComparing(Comparator.naturalOrder()))
            .toList();
    boolean listable =
        levels.size() <= Uniclass.Factor.MAX_LEVELS
            && levels.stream().noneMatch(level -> level.contains("\0"));
    return new Uniclass.Factor(listable ? levels : List.of());
  }

  private static Field<?> text(VariableOccurrence occurrence) {
    return occurrence.cell().as(PlainClass.CHARACTER);
  }

  private static double number(String level) {
    return level.matches("-?[0-9]+(\\.[0-9]+)?")
        ? Double.parseDouble(level)
        : Double.POSITIVE_INFINITY;
  }
}

package dev.annals.internal.sql.defined;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.annals.internal.sql.defined.ColumnLineage.Origin;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The value labels that a defined table's column takes from the columns that it passes on. */
final class PassedLabels {
  private PassedLabels() {}

  /**
   * Labels keep their years where the table's year is that of the labelled row. Otherwise they hold
   * in all years, and a code with several meanings is labelled with each.
   *
   * @param years the origins of the table's year
   */
  static List<ValueLabel> of(String name, List<Origin> origins, List<Origin> years) {
    boolean keepsYears = origins.stream().allMatch(origin -> hasYear(origin, years));
    Map<String, List<ValueLabel>> byCode =
        origins.stream()
            .flatMap(origin -> origin.column().valueLabels().stream())
            .map(label -> label.of(name, label.years()))
            .distinct()
            .collect(groupingBy(ValueLabel::value, LinkedHashMap::new, toList()));
    boolean oneSource = origins.stream().map(Origin::column).distinct().count() == 1;
    List<ValueLabel> labels = new ArrayList<>();
    byCode.forEach(
        (code, same) -> {
          if (keepsYears && (oneSource || areInSeparateYears(same))) {
            labels.addAll(same);
          } else {
            labels.add(new ValueLabel(name, YearSet.ALL, code, meanings(same)));
          }
        });
    return labels;
  }

  static boolean hasYear(Origin origin, List<Origin> years) {
    return years.stream()
        .anyMatch(year -> year.row() == origin.row() && year.column().name().equals(Part.YEAR));
  }

  private static boolean areInSeparateYears(List<ValueLabel> labels) {
    for (int i = 0; i < labels.size(); i++) {
      YearSet years = labels.get(i).years();
      if (labels.subList(0, i).stream().anyMatch(other -> other.years().overlaps(years))) {
        return false;
      }
    }
    return true;
  }

  /** Returns such as "Married", or "Married in 2018 / Cohabiting in 2019". */
  private static String meanings(List<ValueLabel> labels) {
    return labels.stream().map(ValueLabel::label).distinct().count() == 1
        ? labels.get(0).label()
        : labels.stream().map(one -> one.label() + one.years().phrase()).collect(joining(" / "));
  }
}

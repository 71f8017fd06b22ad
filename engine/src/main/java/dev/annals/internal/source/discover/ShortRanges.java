package dev.annals.internal.source.discover;

import static java.util.stream.Collectors.groupingBy;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Whether two digits after a year end a range of years, as they do in {@code 2018-19}. */
public enum ShortRanges {
  /** What one name alone suggests: {@code 2011-12} is a month. */
  UNLESS_A_MONTH,
  /** Every name of the kind can be a range, as {@code 2010-11} and {@code 2011-12} can. */
  ALWAYS,
  /** Other files of the year have numbers that end no range, so they count weeks or chunks. */
  NEVER;

  /** The sources, each with what the names of its kind show. */
  static List<FoundSource> settledFor(List<FoundSource> sources) {
    Map<FoundSource, ShortRanges> settled = new HashMap<>();
    for (List<FoundSource> kind :
        sources.stream()
            .collect(groupingBy(source -> datedText(source).replaceAll("\\d+", "0")))
            .values()) {
      ShortRanges ranges = of(kind.stream().map(ShortRanges::datedText).distinct().toList());
      kind.forEach(source -> settled.put(source, ranges));
    }
    return sources.stream()
        .map(
            source ->
                source.named(source.name().with(settled.getOrDefault(source, UNLESS_A_MONTH))))
        .toList();
  }

  private static ShortRanges of(List<String> names) {
    List<YearInName> years =
        names.stream().flatMap(name -> YearInName.of(name, ALWAYS).stream()).toList();
    if (years.size() > 1 && years.stream().allMatch(YearInName::isRange)) {
      return ALWAYS;
    }
    boolean counts =
        years.stream().collect(groupingBy(YearInName::year)).values().stream()
            .anyMatch(
                ofYear -> ofYear.size() > 1 && !ofYear.stream().allMatch(YearInName::isRange));
    return counts ? NEVER : UNLESS_A_MONTH;
  }

  /** The nearest name in the source's path that holds a year. */
  private static String datedText(FoundSource source) {
    return Stream.concat(
            Stream.of(source.name().text()),
            source.name().folders().stream().map(PartitionFolders::stem))
        .filter(text -> YearInName.of(text).isPresent())
        .findFirst()
        .orElse("")
        .toLowerCase(Locale.ROOT);
  }
}

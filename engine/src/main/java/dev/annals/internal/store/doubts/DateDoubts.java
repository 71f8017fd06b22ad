package dev.annals.internal.store.doubts;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.DatedPath;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlacingRules;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Notices files of one name whose paths differ in a date that was not taken as their period. */
final class DateDoubts {
  private record Dated(PlacedSource source, DatedPath path) {}

  private final PlacingRules rules;
  private final SummaryBuilder summary;

  DateDoubts(PlacingRules rules, SummaryBuilder summary) {
    this.rules = rules;
    this.summary = summary;
  }

  /** Returns the sources that the printed command would move. */
  List<PlacedSource> tell(List<PlacedSource> sources) {
    Map<String, List<Dated>> byRegister = unsettled(sources);
    Map<String, List<Dated>> doubted = new LinkedHashMap<>();
    List<String> overlapping = new ArrayList<>();
    byRegister.forEach(
        (register, group) -> {
          if (!isOpen(group)) {
            return;
          }
          if (group.stream().anyMatch(dated -> dated.source().repeatsRows())) {
            overlapping.add(register);
          } else {
            doubted.put(register, group);
          }
        });
    if (!overlapping.isEmpty()) {
      summary.tell(
          note(
              "dates-are-deliveries",
              "the names cannot tell whether the dated folders of ",
              Phrases.some(overlapping),
              " are periods or deliveries. They share rows, and count as deliveries. If each holds"
                  + " a period of its own, use --path-dates periods"));
    }
    List<PlacedSource> moving =
        doubted.values().stream().flatMap(List::stream).map(Dated::source).toList();
    if (!doubted.isEmpty()) {
      warn(doubted, doubted.size() == byRegister.size(), moving);
    }
    return moving;
  }

  private Map<String, List<Dated>> unsettled(List<PlacedSource> sources) {
    Map<String, List<Dated>> byRegister = new LinkedHashMap<>();
    for (PlacedSource source : sources) {
      DatedPath.of(source.name())
          .filter(path -> !PlacingMemory.settlesDates(rules, path.asPeriod().register()))
          .filter(path -> !PlacingMemory.isWave(rules, source.place().period()))
          .ifPresent(
              path ->
                  byRegister
                      .computeIfAbsent(path.asPeriod().register(), key -> new ArrayList<>())
                      .add(new Dated(source, path)));
    }
    return byRegister;
  }

  /** Whether several dates, one of them new, could as well be periods as deliveries. */
  private static boolean isOpen(List<Dated> all) {
    List<Dated> group =
        all.stream().filter(dated -> dated.path().hint() != DatedPath.Hint.DELIVERY).toList();
    if (group.stream().noneMatch(dated -> dated.source().isNew())
        || group.stream().map(dated -> dated.path().date()).distinct().count() < 2
        || group.stream().allMatch(DateDoubts::isInPlace)) {
      return false;
    }
    if (group.stream().anyMatch(dated -> dated.path().folder() != null)) {
      return true;
    }
    // Dates in the files' own names matter where they have scattered one table over registers.
    List<PlacedSource> read =
        group.stream().map(Dated::source).filter(PlacedSource::isRead).toList();
    return group.stream().map(dated -> dated.source().register()).distinct().count() > 1
        && read.stream()
            .noneMatch(one -> PlacedSource.shareFew(one.columns(), read.get(0).columns()));
  }

  private static boolean isInPlace(Dated dated) {
    return dated.path().asPeriod().equals(dated.source().place());
  }

  private void warn(Map<String, List<Dated>> doubted, boolean isAll, List<PlacedSource> moving) {
    List<String> examples =
        doubted.values().iterator().next().stream()
            .limit(2)
            .map(dated -> dated.source().path().toString())
            .toList();
    Stream<String> flags =
        isAll
            ? Stream.of("--path-dates", "periods")
            : doubted.keySet().stream()
                .flatMap(register -> Stream.of("--path-dates", register + "=periods"));
    summary.tell(
        warning(
                "doubtful-path-dates",
                "the names cannot tell whether the dates in the paths of ",
                Phrases.some(doubted.keySet()),
                " are periods or deliveries, as in ",
                String.join(" and ", examples),
                ". They were not taken as periods. If they are the time that the rows are about,"
                    + " use --path-dates periods; if they say when the files were sent,"
                    + " --path-dates deliveries")
            .withRemedy(
                Stream.concat(flags, PlacedSource.missingInputs(moving).stream())
                    .toArray(String[]::new)));
  }
}

package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.source.discover.PlacingMemory.PATH_DATES;

import dev.annals.PathDates;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides for each register whether the dates in its paths are periods or deliveries: as the user
 * says, as the store remembers, or as the paths show. Otherwise they are deliveries.
 */
final class PathDateChooser {
  private final Map<String, PathDates> given;
  private final PlacingMemory memory;
  private final Map<String, Map<FoundSource, DatedPath>> byRegister = new LinkedHashMap<>();

  /** The folders in which some register has a series of months. */
  private final Set<Path> seriesFolders = new HashSet<>();

  private final List<String> guessed = new ArrayList<>();
  private final Set<String> used = new HashSet<>();

  PathDateChooser(Map<String, PathDates> given, PlacingMemory memory) {
    this.given = given;
    this.memory = memory;
  }

  /** Returns the places of those sources whose dates are settled. */
  Map<FoundSource, SourcePlacement> choose(List<FoundSource> sources, SummaryBuilder summary) {
    for (FoundSource source : sources) {
      DatedPath.of(source.name())
          .ifPresent(
              dated ->
                  byRegister
                      .computeIfAbsent(dated.asPeriod().register(), key -> new LinkedHashMap<>())
                      .put(source, dated));
    }
    byRegister.values().stream()
        .map(paths -> List.copyOf(paths.values()))
        .filter(DatedPath::isSeries)
        .flatMap(List::stream)
        .filter(path -> path.hint() == DatedPath.Hint.SERIES)
        .forEach(path -> Optional.ofNullable(path.folder()).ifPresent(seriesFolders::add));
    Map<FoundSource, SourcePlacement> placed = new HashMap<>();
    byRegister.forEach((register, paths) -> place(register, paths, placed));
    tell(summary);
    return placed;
  }

  private void place(
      String register,
      Map<FoundSource, DatedPath> paths,
      Map<FoundSource, SourcePlacement> placed) {
    Optional<PathDates> asked = asked(register, List.copyOf(paths.values()));
    asked.ifPresent(meaning -> remember(register, meaning));
    if (!PlacingMemory.settlesDates(memory.rules(), register) && showPeriods(paths)) {
      remember(register, PathDates.PERIODS);
      guessed.add(register);
    }
    String meaning = memory.rules().of(PATH_DATES).get(register);
    paths.forEach(
        (source, path) -> {
          if (meaning != null) {
            boolean isPeriod =
                meaning.equalsIgnoreCase(PathDates.PERIODS.name())
                    && (path.hint() != DatedPath.Hint.DELIVERY || givenPeriodsFor(register, paths));
            placed.put(
                source, (isPeriod ? path.asPeriod() : path.asDelivery()).moving(asked.isPresent()));
          } else if (path.hint() == DatedPath.Hint.PERIOD && !hasAny(paths)) {
            placed.put(source, path.asPeriod());
          }
        });
  }

  /** A folder that calls itself a delivery is one, unless the register has no other folders. */
  private boolean givenPeriodsFor(String register, Map<FoundSource, DatedPath> paths) {
    return !guessed.contains(register)
        && paths.values().stream().allMatch(path -> path.hint() == DatedPath.Hint.DELIVERY)
        && (given.containsKey(register) || given.containsKey(""));
  }

  /** An option for all registers passes over a lone name that only resembles a date, as mar2018. */
  private Optional<PathDates> asked(String register, List<DatedPath> paths) {
    boolean isDated =
        paths.stream().anyMatch(path -> path.folder() != null)
            || paths.stream().map(path -> path.date().substring(4)).distinct().count() > 1;
    String subject = given.containsKey(register) || !isDated ? register : "";
    used.add(subject);
    return Optional.ofNullable(given.get(subject));
  }

  /** Sources that the store has as deliveries stay so, and their next ones join them. */
  private boolean showPeriods(Map<FoundSource, DatedPath> paths) {
    List<DatedPath> all = List.copyOf(paths.values());
    boolean shown =
        DatedPath.isSeries(all)
            || all.stream()
                .allMatch(
                    path ->
                        path.hint() == DatedPath.Hint.PERIOD
                            || seriesFolders.contains(path.folder()));
    return shown && !hasAny(paths);
  }

  private boolean hasAny(Map<FoundSource, DatedPath> paths) {
    return paths.keySet().stream().anyMatch(source -> memory.has(source.location()));
  }

  private void remember(String register, PathDates meaning) {
    memory.learn(PATH_DATES, register, meaning.name().toLowerCase(Locale.ROOT));
  }

  private void tell(SummaryBuilder summary) {
    if (!guessed.isEmpty()) {
      summary.tell(
          note(
              "dates-are-periods",
              "the dates in the paths of ",
              Phrases.some(guessed),
              " were taken as the time of their rows. If they say when the files were sent, use"
                  + " --path-dates deliveries"));
    }
    given.keySet().stream()
        .filter(subject -> !used.contains(subject))
        .forEach(
            subject ->
                summary.tell(
                    warning(
                        "idle-option",
                        "--path-dates finds no date to decide on",
                        subject.isEmpty() ? "" : " in the paths of " + subject)));
  }
}

package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.annals.internal.base.io.NaturalOrder;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.plan.DeliveryRules;
import dev.annals.internal.store.plan.NamedSource;
import dev.annals.internal.store.plan.VersionPattern;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Warns of the files of a register whose rows recur in the next, and so count twice. */
record RecurrenceWarnings(
    String register, DeliveryRules rules, ReadContext context, SummaryBuilder summary) {
  /** How many pairs of files are read beyond their footers, newest first, while none recurs. */
  private static final int MOST_READ = 3;

  /**
   * Below this many rows a file that repeats is taken for a table of codes, unless it shows
   * otherwise.
   */
  private static final int LARGE = 1000;

  private static final int FEWEST_DATED = 10;
  private static final int FEWEST_GROWING = 100;
  private static final double LEAST_GROWTH = 1.05;

  /** Two files that follow each other. */
  private record Neighbours(SourceRows earlier, SourceRows later, RowRecurrence recurrence) {
    /** Within a year and period, the names do not say which file came first. */
    Neighbours shorterFirst() {
      List<SourceRows> both =
          Stream.of(earlier, later).sorted(comparingLong(SourceRows::count)).toList();
      return of(both.get(0), both.get(1));
    }
  }

  private record Recurring(Neighbours files, double share, List<String> stamps) {
    String text() {
      long percent = (long) Math.floor(share * 100);
      return (share == 1 ? "all" : percent + "% of the")
          + " "
          + Phrases.count(files.earlier().count(), "row")
          + " of "
          + files.earlier().named().fileName()
          + " recur in "
          + files.later().named().fileName()
          + (stamps.isEmpty() ? "" : " but for " + Phrases.some(stamps));
    }
  }

  /**
   * Compares each year and period with the next and with any that has the same bytes, and the files
   * of one year and period with each other.
   */
  void warn(List<HeldSource> counting, Predicate<HeldSource> isNew) throws IOException {
    FooterRanges footers = new FooterRanges();
    List<List<HeldSource>> byDate = grouped(counting, NamedSource.BY_DATE);
    List<Neighbours> dates = neighbours(byDate, footers);
    if (rules.cumulative(register).isEmpty()) {
      List<Neighbours> pairs = new ArrayList<>(distantCopies(byDate, footers));
      pairs.addAll(dates);
      Optional<Recurring> found = firstRecurring(pairs, isNew);
      if (found.isPresent()) {
        warnOfDates(found.get(), dates);
      }
    }
    List<Neighbours> alongside = new ArrayList<>();
    byDate.forEach(
        files ->
            alongside.addAll(
                neighbours(
                    grouped(files, comparing(NamedSource::delivery, NaturalOrder.NAMES)),
                    footers)));
    alongside.replaceAll(Neighbours::shorterFirst);
    // A copy of the same bytes has its own warning.
    alongside.removeIf(pair -> fingerprint(pair.earlier()).equals(fingerprint(pair.later())));
    if (rules.cumulative(register).orElse(true)) {
      firstRecurring(alongside, isNew).ifPresent(this::warnOfOneYear);
    }
  }

  /**
   * Pairs the files that have the same bytes and other years between them, as a renamed one has.
   */
  private static List<Neighbours> distantCopies(
      List<List<HeldSource>> byDate, FooterRanges footers) {
    Map<String, Integer> lastPlaces = new HashMap<>();
    List<Neighbours> copies = new ArrayList<>();
    for (int place = 0; place < byDate.size(); place++) {
      Integer last = lastPlaces.put(byDate.get(place).get(0).origin().fingerprint(), place);
      if (last != null && last < place - 1) {
        copies.addAll(neighbours(List.of(byDate.get(last), byDate.get(place)), footers));
      }
    }
    return copies;
  }

  private Optional<Recurring> firstRecurring(List<Neighbours> pairs, Predicate<HeldSource> isNew)
      throws IOException {
    int read = 0;
    for (int i = pairs.size() - 1; i >= 0; i--) {
      Neighbours pair = pairs.get(i);
      boolean mayRead =
          read < MOST_READ || fingerprint(pair.earlier()).equals(fingerprint(pair.later()));
      if (mayRead
          && Stream.concat(pair.earlier().sources().stream(), pair.later().sources().stream())
              .anyMatch(isNew)
          && isWorthReading(pair)) {
        read++;
        Optional<Recurring> found = measure(pair);
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isWorthReading(Neighbours pair) throws IOException {
    long rows = pair.earlier().count();
    return rows >= FEWEST_DATED
        && pair.recurrence().isPossible()
        && (rows >= LARGE
            || pair.recurrence().movesOnInTime()
            || (rows >= FEWEST_GROWING && pair.later().count() >= LEAST_GROWTH * rows));
  }

  private Optional<Recurring> measure(Neighbours pair) throws IOException {
    List<String> stamps = pair.recurrence().stamps();
    return pair.recurrence().measure(context).map(share -> new Recurring(pair, share, stamps));
  }

  /** Only the newest file may count if the rows of every file reach it. */
  private void warnOfDates(Recurring found, List<Neighbours> all) throws IOException {
    boolean cumulative =
        all.stream().anyMatch(pair -> pair.later().count() > pair.earlier().count());
    for (Neighbours pair : all) {
      cumulative =
          cumulative
              && (pair.equals(found.files())
                  || (pair.recurrence().isPossible() && measure(pair).isPresent()));
    }
    String twice = found.text() + ", and count twice. ";
    String settle = "--no-cumulative " + register + " ends this warning";
    summary.tell(
        (cumulative
                ? warning(
                        "cumulative",
                        twice,
                        "If each file holds all rows so far, --cumulative counts only the newest."
                            + " If they are meant to recur, ",
                        settle)
                    .withRemedy("--cumulative", register)
                : warning(
                    "rows-recur",
                    twice,
                    "If one is under the wrong year, annals remove --source takes it out. If they"
                        + " are meant to recur, ",
                    settle))
            .about(register));
  }

  private void warnOfOneYear(Recurring found) {
    NamedSource earlier = found.files().earlier().named();
    NamedSource later = found.files().later().named();
    UserNotice warning =
        warning("rows-recur", found.text(), ", and count twice").about(earlier.key());
    VersionPattern pattern = VersionPattern.telling(earlier, later).beside(rules);
    boolean mends = !pattern.families(List.of(earlier, later)).isEmpty();
    summary.tell(
        mends ? warning.withRemedy("--version-pattern", pattern.pattern().pattern()) : warning);
  }

  private static String fingerprint(SourceRows rows) {
    return rows.sources().get(0).origin().fingerprint();
  }

  private static List<List<HeldSource>> grouped(
      List<HeldSource> sources, Comparator<NamedSource> order) {
    Map<NamedSource, List<HeldSource>> groups = new TreeMap<>(order);
    sources.forEach(
        source ->
            groups
                .computeIfAbsent(
                    NamedSource.of(source.key(), source.origin()), first -> new ArrayList<>())
                .add(source));
    return List.copyOf(groups.values());
  }

  private static List<Neighbours> neighbours(List<List<HeldSource>> groups, FooterRanges footers) {
    if (groups.size() < 2) {
      return List.of();
    }
    List<SourceRows> filled =
        groups.stream()
            .map(group -> new SourceRows(group, footers))
            .filter(rows -> rows.count() > 0)
            .toList();
    return IntStream.range(1, filled.size())
        .mapToObj(i -> of(filled.get(i - 1), filled.get(i)))
        .toList();
  }

  private static Neighbours of(SourceRows earlier, SourceRows later) {
    return new Neighbours(earlier, later, new RowRecurrence(earlier, later));
  }
}

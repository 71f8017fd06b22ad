package dev.annals.internal.store.doubts;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlacingRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Notices a register that holds two tables, and a table that has become two registers. */
final class RegisterDoubts {
  private static final int FEWEST_COLUMNS = 4;
  private static final double SHARE_OF_ONE_TABLE = 0.7;

  /**
   * Unrelated registers easily share fewer columns than this, such as a person, a date and a code.
   */
  private static final int FEWEST_TELLING_COLUMNS = 6;

  private static final Pattern CODE = Pattern.compile("(?<=\\p{L})[-_ ]?\\d{2,3}$");

  /** A register, with the columns and the years of all its sources. */
  private record RegisterOutline(
      String name, List<PlacedSource> sources, Set<String> columns, Set<String> times) {
    static RegisterOutline of(String name, List<PlacedSource> sources) {
      return new RegisterOutline(
          name,
          sources,
          PlacedSource.columnsOf(sources),
          sources.stream()
              .map(source -> source.year() + " " + source.place().period())
              .collect(toSet()));
    }

    boolean isNew() {
      return sources.stream().allMatch(PlacedSource::isNew);
    }
  }

  private final PlacingRules rules;
  private final SummaryBuilder summary;

  RegisterDoubts(PlacingRules rules, SummaryBuilder summary) {
    this.rules = rules;
    this.summary = summary;
  }

  /** Warns once for each register in which files of one year share few columns. */
  void tellOfMixedTables(List<PlacedSource> sources) {
    byRegister(sources)
        .forEach(
            (register, all) ->
                all.stream()
                    .filter(PlacedSource::isRead)
                    .collect(
                        groupingBy(one -> Objects.toString(one.year()), TreeMap::new, toList()))
                    .values()
                    .stream()
                    .flatMap(ofYear -> unlike(ofYear).stream())
                    .findFirst()
                    .ifPresent(
                        pair -> tell(mixed(pair.get(0), pair.get(1), all), Set.of(register))));
  }

  /**
   * Tells a notice whose remedy dissolves some registers, and takes back the remedies that name
   * them.
   */
  private void tell(UserNotice notice, Set<String> dissolved) {
    if (!notice.remedy().isEmpty()) {
      summary.withdrawRemedies(dissolved);
    }
    summary.tell(notice);
  }

  /**
   * Finds two files that share few columns, of which one is new. Files of one name must share even
   * fewer to count.
   */
  private static Optional<List<PlacedSource>> unlike(List<PlacedSource> ofYear) {
    Map<Set<String>, PlacedSource> kinds = new LinkedHashMap<>();
    ofYear.forEach(source -> kinds.putIfAbsent(source.columns(), source));
    for (PlacedSource one : kinds.values()) {
      for (PlacedSource other : kinds.values()) {
        boolean isNamedApart = !one.place().rest().equals(other.place().rest());
        int narrower = Math.min(one.columns().size(), other.columns().size());
        boolean shareFew =
            isNamedApart
                ? PlacedSource.shareFew(one.columns(), other.columns())
                : narrower >= FEWEST_COLUMNS
                    && PlacedSource.shared(one.columns(), other.columns()) * 3 < narrower;
        if (shareFew && (one.isNew() || other.isNew())) {
          return Optional.of(List.of(one, other));
        }
      }
    }
    return Optional.empty();
  }

  private static UserNotice mixed(PlacedSource one, PlacedSource other, List<PlacedSource> all) {
    String first = one.place().splitRegister();
    String second = other.place().splitRegister();
    UserNotice notice =
        warning(
                "few-shared-columns",
                one.path() + " and " + other.path() + " are joined in one year, though they share ",
                PlacedSource.shared(one.columns(), other.columns()),
                " of their "
                    + one.columns().size()
                    + " and "
                    + other.columns().size()
                    + " columns. ",
                first.equals(second)
                    ? "If they are different tables, give them different registers in a plan"
                    : "If they are different tables, --split makes them "
                        + first
                        + " and "
                        + second)
            .about(one.register());
    List<String> remedy = new ArrayList<>(List.of("--split", one.register()));
    remedy.addAll(PlacedSource.missingInputs(all));
    return first.equals(second) ? notice : notice.withRemedy(remedy.toArray(String[]::new));
  }

  /**
   * Warns of registers that differ only in a code at the end of their names, as the files of the
   * states do, and have the same columns.
   */
  void tellOfCodedFiles(List<PlacedSource> sources) {
    Map<String, List<RegisterOutline>> byBase =
        dated(sources)
            .collect(
                groupingBy(
                    one -> CODE.matcher(one.name()).replaceFirst(""), TreeMap::new, toList()));
    byBase.forEach(
        (base, family) -> {
          List<RegisterOutline> coded =
              family.stream()
                  .filter(
                      one ->
                          one.isNew()
                              && !one.name().equals(base)
                              && !PlacingMemory.wasNamed(rules, one.name()))
                  .toList();
          if (!coded.isEmpty() && areOneTable(family)) {
            Set<String> names = coded.stream().map(RegisterOutline::name).collect(toSet());
            tell(coded(base, coded), names);
            sources.removeIf(source -> names.contains(source.register()));
          }
        });
  }

  private static boolean areOneTable(List<RegisterOutline> family) {
    RegisterOutline first = family.get(0);
    return family.size() > 1
        && first.columns().size() >= FEWEST_COLUMNS
        && family.stream()
            .allMatch(
                one ->
                    one.columns().equals(first.columns())
                        && !Collections.disjoint(one.times(), first.times()));
  }

  private static UserNotice coded(String base, List<RegisterOutline> coded) {
    return warning(
            "registers-coded",
            "the same columns and years are in ",
            Phrases.some(coded.stream().map(RegisterOutline::name).toList()),
            ". If the number is that of a region or a chunk, --register NAME="
                + base
                + " makes one register of them")
        .withRemedy(joining(coded, base));
  }

  private static String[] joining(List<RegisterOutline> others, String register) {
    return others.stream()
        .flatMap(other -> Stream.of("--register", other.name() + "=" + register))
        .toArray(String[]::new);
  }

  /** Warns of registers that have nearly the same columns, and never the same year. */
  void tellOfRenamedFiles(List<PlacedSource> sources) {
    List<RegisterOutline> outlines =
        dated(sources)
            .filter(outline -> outline.columns().size() >= FEWEST_COLUMNS)
            .sorted(
                comparing(RegisterOutline::isNew).thenComparing(outline -> -outline.times().size()))
            .collect(toCollection(ArrayList::new));
    while (!outlines.isEmpty()) {
      RegisterOutline main = outlines.remove(0);
      Set<String> times = new HashSet<>(main.times());
      List<RegisterOutline> others = new ArrayList<>();
      for (RegisterOutline other : outlines) {
        if (other.isNew() && continues(main, other) && Collections.disjoint(times, other.times())) {
          times.addAll(other.times());
          others.add(other);
        }
      }
      outlines.removeAll(others);
      if (!others.isEmpty()) {
        summary.tell(renamed(main, others));
      }
    }
  }

  private boolean continues(RegisterOutline main, RegisterOutline other) {
    return !PlacingMemory.wasNamed(rules, other.name())
        && main.sources().stream()
            .anyMatch(source -> areNearlyEqual(source.columns(), other.columns()));
  }

  private static boolean areNearlyEqual(Set<String> one, Set<String> other) {
    int shared = PlacedSource.shared(one, other);
    return shared >= SHARE_OF_ONE_TABLE * Math.max(one.size(), other.size())
        && shared >= Math.min(FEWEST_TELLING_COLUMNS, Math.min(one.size(), other.size()));
  }

  /** Like columns are only a hint, so a register that has a remedy already keeps that one. */
  private UserNotice renamed(RegisterOutline main, List<RegisterOutline> others) {
    List<RegisterOutline> free =
        others.stream().filter(other -> !summary.hasRemedy(other.name())).toList();
    return warning(
            "registers-alike",
            Phrases.some(others.stream().map(RegisterOutline::name).toList()),
            others.size() == 1 ? " has" : " have",
            " nearly the columns of " + main.name() + ", for other years. If the files were only",
            " renamed, --register NAME=" + main.name() + " makes one register of them")
        .withRemedy(joining(free, main.name()));
  }

  /** Returns the registers in which every source has a year. */
  private static Stream<RegisterOutline> dated(List<PlacedSource> sources) {
    return byRegister(sources).entrySet().stream()
        .filter(register -> register.getValue().stream().allMatch(source -> source.year() != null))
        .map(register -> RegisterOutline.of(register.getKey(), register.getValue()));
  }

  private static Map<String, List<PlacedSource>> byRegister(List<PlacedSource> sources) {
    return sources.stream().collect(groupingBy(PlacedSource::register, TreeMap::new, toList()));
  }
}

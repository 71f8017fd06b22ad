package dev.annals.internal.store.doubts;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.io.NaturalOrder;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.source.discover.WaveToken;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notices files that look like the waves of one survey, by their names and shared columns. */
final class WaveDoubts {
  /** Stands in the printed command for a year that only the user knows. */
  private static final String UNKNOWN_YEAR = "YEAR";

  /** The least share of the narrower file's columns that another wave has too. */
  private static final double SHARE = 0.4;

  private static final double SHARE_IF_NAMED = 0.1;
  private static final double SHARE_IF_DATED = 0.7;
  private static final int FEWEST_UNREAD = 3;

  private record Member(PlacedSource source, WaveToken token) {
    String wave() {
      return token.text().toLowerCase(Locale.ROOT);
    }

    /** Some panels put the wave in each column's name too, as in a_sex and b_sex. */
    Set<String> columns() {
      Pattern affix = Pattern.compile("^\\Q%1$s\\E_|_?\\Q%1$s\\E$".formatted(wave()));
      return Stream.concat(
              source.columns().stream().filter(name -> !affix.matcher(name).find()),
              source.columns().stream()
                  .filter(name -> affix.matcher(name).find())
                  .map(name -> isAffixed(affix) ? affix.matcher(name).replaceFirst("") : name))
          .collect(toSet());
    }

    private boolean isAffixed(Pattern affix) {
      return source.columns().stream().filter(affix.asPredicate()).count() * 2
          >= source.columns().size();
    }
  }

  private final PlacingRules rules;
  private final SummaryBuilder report;
  private final Map<String, List<Member>> families = new LinkedHashMap<>();
  private final Set<PlacedSource> taken = new HashSet<>();

  WaveDoubts(PlacingRules rules, SummaryBuilder report) {
    this.rules = rules;
    this.report = report;
  }

  /** Returns the sources that the printed command would move. */
  Set<PlacedSource> tell(List<PlacedSource> sources) {
    Map<String, List<PlacedSource>> byRegister =
        sources.stream().collect(groupingBy(PlacedSource::register));
    Map<String, List<Member>> byBase = new TreeMap<>();
    for (PlacedSource source : sources) {
      boolean goesByName = source.register().equals(source.name().placement().register());
      if (goesByName && !PlacingMemory.isWave(rules, source.place().period())) {
        WaveToken.candidates(source.name()).stream()
            .filter(
                token ->
                    source.year() == null
                        || !token.placement().register().equals(source.register()))
            .forEach(
                token ->
                    byBase
                        .computeIfAbsent(token.placement().register(), key -> new ArrayList<>())
                        .add(new Member(source, token)));
      }
    }
    byBase.entrySet().stream()
        .sorted(comparing(group -> -waves(group.getValue()).size()))
        .forEach(
            group ->
                consider(
                    group.getKey(),
                    group.getValue(),
                    byRegister.getOrDefault(group.getKey(), List.of())));
    if (!families.isEmpty()) {
      warn(sources);
    }
    return taken;
  }

  /** Takes those candidates as a family that resemble another wave, of theirs or of the store's. */
  private void consider(String base, List<Member> candidates, List<PlacedSource> inBase) {
    Set<PlacedSource> seen = new HashSet<>(taken);
    List<Member> free = candidates.stream().filter(member -> seen.add(member.source())).toList();
    Set<String> settled =
        PlacedSource.columnsOf(inBase.stream().filter(source -> source.year() != null).toList());
    boolean hasWaves =
        inBase.stream().anyMatch(source -> PlacingMemory.isWave(rules, source.place().period()));
    if (free.stream().noneMatch(member -> member.source().isNew())
        || (waves(free).size() < 2 && !hasWaves)
        || !hasOneYearEach(free)) {
      return;
    }
    List<Member> read = free.stream().filter(member -> member.source().isRead()).toList();
    List<Member> alike = alike(read, hasWaves ? settled : Set.of());
    boolean namesSuffice =
        waves(read).size() < 2
            && read.size() < free.size()
            && (hasWaves || waves(free).size() >= FEWEST_UNREAD || free.get(0).token().isNamed());
    if (alike.isEmpty() && !namesSuffice) {
      return;
    }
    Set<String> sure = waves(alike);
    List<Member> family =
        new ArrayList<>(
            free.stream()
                .filter(
                    member ->
                        namesSuffice
                            || !member.source().isRead()
                            || member.token().isNamed()
                            || sure.contains(member.wave()))
                .toList());
    family.forEach(member -> taken.add(member.source()));
    inBase.stream()
        .filter(source -> source.year() == null && !taken.contains(source) && source.isRead())
        .filter(source -> !PlacedSource.shareFew(source.columns(), family.get(0).columns()))
        .forEach(
            source ->
                family.add(
                    new Member(source, new WaveToken(WaveToken.NONE, source.place(), false))));
    family.forEach(member -> taken.add(member.source()));
    families.put(base, family);
  }

  private static List<Member> alike(List<Member> read, Set<String> settled) {
    List<Set<String>> columns = read.stream().map(Member::columns).toList();
    List<Member> alike = new ArrayList<>();
    for (int i = 0; i < read.size(); i++) {
      Member member = read.get(i);
      boolean found = resembles(member, columns.get(i), settled);
      for (int j = 0; j < read.size() && !found; j++) {
        found =
            !read.get(j).wave().equals(member.wave())
                && resembles(member, columns.get(i), columns.get(j));
      }
      if (found) {
        alike.add(member);
      }
    }
    return alike;
  }

  private static boolean resembles(Member member, Set<String> own, Set<String> other) {
    int shared = PlacedSource.shared(own, other);
    double least =
        member.token().isNamed()
            ? SHARE_IF_NAMED
            : member.source().year() == null ? SHARE : SHARE_IF_DATED;
    return shared >= (member.token().isNamed() ? 1 : 2)
        && shared >= least * Math.min(own.size(), other.size());
  }

  /**
   * Files that have years are waves only if token and year go together, unlike t1 and t2 of 2018.
   */
  private static boolean hasOneYearEach(List<Member> members) {
    List<Member> dated = members.stream().filter(member -> member.source().year() != null).toList();
    long pairs =
        dated.stream()
            .map(member -> member.wave() + "=" + member.source().year())
            .distinct()
            .count();
    return pairs == waves(dated).size()
        && (pairs < 2
            || dated.stream().map(member -> member.source().year()).distinct().count() > 1);
  }

  private static Set<String> waves(List<Member> members) {
    return members.stream().map(Member::wave).collect(toSet());
  }

  private void warn(List<PlacedSource> sources) {
    List<Member> members = families.values().stream().flatMap(List::stream).toList();
    boolean areYears =
        members.stream().allMatch(member -> isShortYear(member, members))
            && sources.stream().noneMatch(this::isCountedWave);
    boolean isWholeRun =
        sources.stream()
            .allMatch(
                source ->
                    taken.contains(source)
                        || source.presence() == PlacedSource.Presence.NOT_IN_RUN);
    List<String> remedy =
        new ArrayList<>(
            areYears && isWholeRun
                ? List.of("--year-pattern", pattern())
                : List.of("--waves", assignments(areYears, wouldTakeOthers(members, sources))));
    families.forEach(
        (base, family) -> {
          if (holdsSeveralTables(family)) {
            remedy.addAll(List.of("--split", base));
          }
        });
    remedy.addAll(PlacedSource.missingInputs(members.stream().map(Member::source).toList()));
    report.tell(
        warning(
                "wave-family",
                Phrases.some(members.stream().map(WaveDoubts::label).distinct().toList()),
                members.size() == 1 ? " looks like " : " look like ",
                areYears ? "years" : "waves",
                " of ",
                Phrases.some(families.keySet()),
                ". If so, " + remedy.get(0) + " puts each in its year of that register",
                remedy.get(1).contains("=" + UNKNOWN_YEAR)
                    ? ". Write each wave's year in place of " + UNKNOWN_YEAR
                    : "")
            .withRemedy(remedy.toArray(String[]::new)));
  }

  /**
   * Whether a family already has this wave, and its token is no year: ESS10 of 2020 shows that
   * ESS11 is not of 2011.
   */
  private boolean isCountedWave(PlacedSource source) {
    String wave = source.place().period();
    return families.containsKey(source.register())
        && PlacingMemory.isWave(rules, wave)
        && !String.valueOf(source.year()).substring(2).equals(wave);
  }

  /** A wave that a folder names is shown with that folder. */
  private static String label(Member member) {
    boolean isInName =
        member.source().name().text().toLowerCase(Locale.ROOT).contains(member.wave());
    return String.valueOf(isInName ? member.source().path().getFileName() : member.source().path());
  }

  /** Two digits each, unless they count from the start, as 01 and 02 do, or 10 after 9. */
  private static boolean isShortYear(Member member, List<Member> all) {
    Set<String> waves = waves(all);
    boolean counts = waves.contains("01") && !waves.contains("00") && !waves.contains("99");
    return member.wave().matches("[0-3]\\d|[6-9]\\d")
        && member.source().year() == null
        && !counts
        && !member.source().name().text().matches("(?i).*" + member.wave() + "[a-z].*");
  }

  private String pattern() {
    return families.keySet().stream()
        .map(base -> base.replaceAll("[^\\p{L}\\d_ -]", "."))
        .collect(joining("|", "(?iu)^(?:", ")[-_. ]*(\\d\\d)(?!\\d)"));
  }

  /** Whether a file outside the families has one of their tokens, as icd10 has beside ESS10. */
  private boolean wouldTakeOthers(List<Member> members, List<PlacedSource> sources) {
    return sources.stream()
        .filter(
            source ->
                !taken.contains(source) && source.presence() != PlacedSource.Presence.NOT_IN_RUN)
        .anyMatch(
            source ->
                WaveToken.find(source.name(), waves(members)).isPresent() && source.year() == null);
  }

  private String assignments(boolean areYears, boolean namesRegisters) {
    Map<String, String> years = new TreeMap<>(NaturalOrder.NAMES);
    Set<String> spelled = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    families.forEach(
        (base, family) -> {
          for (Member member : family) {
            boolean isScoped = namesRegisters && !member.wave().equals(WaveToken.NONE);
            String wave = (isScoped ? base + ":" : "") + member.token().text();
            if (spelled.add(wave)) {
              years.put(wave, Objects.toString(year(member, areYears), UNKNOWN_YEAR));
            }
          }
        });
    return years.entrySet().stream().map(Object::toString).collect(joining(","));
  }

  private static @Nullable Integer year(Member member, boolean areYears) {
    return areYears ? Integer.valueOf(member.token().asShortYear()) : member.source().year();
  }

  /** Whether one wave has files that share few columns, as ess_r5_main and ess_r5_design do. */
  private static boolean holdsSeveralTables(List<Member> family) {
    return family.stream().collect(groupingBy(Member::wave)).values().stream()
        .anyMatch(
            wave ->
                wave.stream()
                    .anyMatch(
                        member ->
                            !member
                                    .token()
                                    .placement()
                                    .rest()
                                    .equals(wave.get(0).token().placement().rest())
                                && PlacedSource.shareFew(member.columns(), wave.get(0).columns())));
  }
}

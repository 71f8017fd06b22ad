package dev.annals.internal.store.doubts;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.store.doubts.WaveFile.waves;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.io.NaturalOrder;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.source.discover.WaveToken;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Words the warning about files that look like waves, and the flags that would place them.
 *
 * @param families the files of each register that they would make
 * @param taken the sources of all those files
 */
record WaveWarning(
    Map<String, List<WaveFile>> families, Set<PlacedSource> taken, PlacingRules rules) {
  /** Stands in the printed command for a year that only the user knows. */
  private static final String UNKNOWN_YEAR = "YEAR";

  /** Returns the warning, given all the sources of the run and the store. */
  UserNotice notice(List<PlacedSource> sources) {
    List<WaveFile> members = families.values().stream().flatMap(List::stream).toList();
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
    remedy.addAll(PlacedSource.missingInputs(members.stream().map(WaveFile::source).toList()));
    return warning(
            "wave-family",
            Phrases.some(members.stream().map(WaveWarning::label).distinct().toList()),
            members.size() == 1 ? " looks like " : " look like ",
            areYears ? "years" : "waves",
            " of ",
            Phrases.some(families.keySet()),
            ". If so, " + remedy.get(0) + " puts each in its year of that register",
            remedy.get(1).contains("=" + UNKNOWN_YEAR)
                ? ". Write each wave's year in place of " + UNKNOWN_YEAR
                : "")
        .withRemedy(remedy.toArray(String[]::new));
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
  private static String label(WaveFile member) {
    boolean isInName =
        member.source().name().text().toLowerCase(Locale.ROOT).contains(member.wave());
    return String.valueOf(isInName ? member.source().path().getFileName() : member.source().path());
  }

  /**
   * Whether a wave is a year of two digits. Waves that count from the start, as 01 and 02 do, are
   * not.
   */
  private static boolean isShortYear(WaveFile member, List<WaveFile> all) {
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
  private boolean wouldTakeOthers(List<WaveFile> members, List<PlacedSource> sources) {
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
          for (WaveFile member : family) {
            boolean isScoped = namesRegisters && !member.wave().equals(WaveToken.NONE);
            String wave = (isScoped ? base + ":" : "") + member.token().text();
            if (spelled.add(wave)) {
              years.put(wave, Objects.toString(year(member, areYears), UNKNOWN_YEAR));
            }
          }
        });
    return years.entrySet().stream().map(Object::toString).collect(joining(","));
  }

  private static @Nullable Integer year(WaveFile member, boolean areYears) {
    return areYears ? Integer.valueOf(member.token().asShortYear()) : member.source().year();
  }

  /** Whether one wave has files that share few columns, as ess_r5_main and ess_r5_design do. */
  private static boolean holdsSeveralTables(List<WaveFile> family) {
    return family.stream().collect(groupingBy(WaveFile::wave)).values().stream()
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

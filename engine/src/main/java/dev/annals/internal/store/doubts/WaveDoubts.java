package dev.annals.internal.store.doubts;

import static dev.annals.internal.store.doubts.WaveFile.waves;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.source.discover.WaveToken;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Notices files that look like the waves of one survey, by their names and shared columns. */
final class WaveDoubts {

  /** The least share of the narrower file's columns that another wave has too. */
  private static final double SHARE = 0.4;

  private static final double SHARE_IF_NAMED = 0.1;
  private static final double SHARE_IF_DATED = 0.7;
  private static final int FEWEST_UNREAD = 3;

  private final PlacingRules rules;
  private final SummaryBuilder summary;
  private final Map<String, List<WaveFile>> families = new LinkedHashMap<>();
  private final Set<PlacedSource> taken = new HashSet<>();

  WaveDoubts(PlacingRules rules, SummaryBuilder summary) {
    this.rules = rules;
    this.summary = summary;
  }

  /** Returns the sources that the printed command would move. */
  Set<PlacedSource> tell(List<PlacedSource> sources) {
    Map<String, List<PlacedSource>> byRegister =
        sources.stream().collect(groupingBy(PlacedSource::register));
    Map<String, List<WaveFile>> byBase = new TreeMap<>();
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
                        .add(new WaveFile(source, token)));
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
      summary.tell(new WaveWarning(families, taken, rules).notice(sources));
    }
    return taken;
  }

  /**
   * Makes a family of the candidates whose columns resemble those of another wave, among them or in
   * the store.
   */
  private void consider(String base, List<WaveFile> candidates, List<PlacedSource> inBase) {
    Set<PlacedSource> seen = new HashSet<>(taken);
    List<WaveFile> free = candidates.stream().filter(member -> seen.add(member.source())).toList();
    Set<String> settled =
        PlacedSource.columnsOf(inBase.stream().filter(source -> source.year() != null).toList());
    boolean hasWaves =
        inBase.stream().anyMatch(source -> PlacingMemory.isWave(rules, source.place().period()));
    if (free.stream().noneMatch(member -> member.source().isNew())
        || (waves(free).size() < 2 && !hasWaves)
        || !hasOneYearEach(free)) {
      return;
    }
    List<WaveFile> read = free.stream().filter(member -> member.source().isRead()).toList();
    List<WaveFile> alike = alike(read, hasWaves ? settled : Set.of());
    boolean namesSuffice =
        waves(read).size() < 2
            && read.size() < free.size()
            && (hasWaves || waves(free).size() >= FEWEST_UNREAD || free.get(0).token().isNamed());
    if (alike.isEmpty() && !namesSuffice) {
      return;
    }
    Set<String> sure = waves(alike);
    List<WaveFile> family =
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
                    new WaveFile(source, new WaveToken(WaveToken.NONE, source.place(), false))));
    family.forEach(member -> taken.add(member.source()));
    families.put(base, family);
  }

  private static List<WaveFile> alike(List<WaveFile> read, Set<String> settled) {
    List<Set<String>> columns = read.stream().map(WaveFile::columns).toList();
    List<WaveFile> alike = new ArrayList<>();
    for (int i = 0; i < read.size(); i++) {
      WaveFile member = read.get(i);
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

  private static boolean resembles(WaveFile member, Set<String> own, Set<String> other) {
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
  private static boolean hasOneYearEach(List<WaveFile> members) {
    List<WaveFile> dated =
        members.stream().filter(member -> member.source().year() != null).toList();
    long pairs =
        dated.stream()
            .map(member -> member.wave() + "=" + member.source().year())
            .distinct()
            .count();
    return pairs == waves(dated).size()
        && (pairs < 2
            || dated.stream().map(member -> member.source().year()).distinct().count() > 1);
  }
}

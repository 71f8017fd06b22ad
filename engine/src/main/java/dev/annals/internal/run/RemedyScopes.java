package dev.annals.internal.run;

import dev.annals.ReadOptions;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.read.FileScopes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Limits each remedy that is a reading option to the file that needs it. A reader advises {@code
 * --skip-footer 1} for its own file, but in the run's command that would drop a row of every other.
 */
final class RemedyScopes {
  /**
   * For each flag that a reader advises, options that set it, which show the sources that take it.
   */
  private static final Map<String, ReadOptions> ADVISED =
      Map.of(
          "--skip", ReadOptions.defaults().withSkip(1),
          "--skip-footer", ReadOptions.defaults().withSkipFooter(1),
          "--na", ReadOptions.defaults().withNa(List.of("")),
          "--no-quotes", ReadOptions.defaults().withQuotes(false),
          "--delimiter", ReadOptions.defaults().withDelimiter(','),
          "--sheet", ReadOptions.defaults().withSheet("1"));

  private final Collection<FoundSource> sources;
  private final ReadOptions given;

  /** The subjects of the notices that advise each flag and value. */
  private final Map<List<String>, Set<String>> subjects = new HashMap<>();

  /** The sources that would take each flag and value without needing it. */
  private final Map<List<String>, List<Path>> bystanders = new HashMap<>();

  private RemedyScopes(Collection<FoundSource> sources, ReadOptions given) {
    this.sources = sources;
    this.given = given;
  }

  static void limit(SummaryBuilder summary, Collection<FoundSource> sources, ReadOptions given) {
    RemedyScopes scopes = new RemedyScopes(sources, given);
    summary.notices().stream()
        .filter(notice -> !notice.remedy().isEmpty())
        .forEach(
            notice ->
                scopes
                    .subjects
                    .computeIfAbsent(advice(notice.remedy()), key -> new HashSet<>())
                    .add(notice.subject()));
    summary.reviseRemedies(scopes::limited);
  }

  /**
   * The flags of a remedy and their values, less the globs of sheets, which touch no other kind of
   * source.
   */
  private static List<String> advice(List<String> remedy) {
    return remedy.stream().takeWhile(word -> !word.equals("--exclude")).toList();
  }

  private List<String> limited(UserNotice notice) {
    List<String> advice = advice(notice.remedy());
    String flag = advice.get(0);
    if (!ADVISED.containsKey(flag) && !flag.equals("--encoding")) {
      return notice.remedy();
    }
    FoundSource source =
        sources.stream()
            .filter(one -> isAmong(one, Set.of(notice.subject())))
            .findFirst()
            .orElse(null);
    if (source == null) {
      return notice.remedy();
    }
    List<Path> others = bystanders.computeIfAbsent(advice, this::findBystanders);
    if (flag.equals("--encoding")) {
      String value = advice.get(1);
      return List.of(flag, shortestName(source, others) + value.substring(value.lastIndexOf('=')));
    }
    // Names that are given for all sources would hide a change in next year's columns.
    if (others.isEmpty() && given.byFile().isEmpty() && !advice.contains("--col-names")) {
      return notice.remedy();
    }
    String file = shortestName(source, others);
    List<String> remedy = new ArrayList<>();
    for (int i = 0; i < advice.size(); i += 2) {
      String value = i + 1 < advice.size() ? "=" + advice.get(i + 1) : "";
      remedy.addAll(List.of("--for", file + ":" + advice.get(i).substring(2) + value));
    }
    remedy.addAll(notice.remedy().subList(advice.size(), notice.remedy().size()));
    return remedy;
  }

  private List<Path> findBystanders(List<String> advice) {
    Set<String> needing = subjects.getOrDefault(advice, Set.of());
    ReadOptions probe = ADVISED.get(advice.get(0));
    return sources.stream()
        .filter(source -> !isAmong(source, needing))
        .filter(source -> probe == null || source.flagsTaken(probe).contains(advice.get(0)))
        .map(FoundSource::path)
        .toList();
  }

  /** A notice about a workbook is about each of its sheets. */
  private static boolean isAmong(FoundSource source, Set<String> subjects) {
    return subjects.contains(source.path().toString())
        || subjects.contains(source.holding().path().toString());
  }

  /**
   * The shortest end of the source's path that names none of the others. A sheet goes by its
   * workbook if it can.
   */
  private static String shortestName(FoundSource source, List<Path> others) {
    Path file = source.holding().path().toAbsolutePath().normalize();
    Path own =
        others.stream().anyMatch(other -> other.toAbsolutePath().normalize().startsWith(file))
            ? source.path().toAbsolutePath().normalize()
            : file;
    for (int from = file.getNameCount() - 1; from > 0; from--) {
      String name = own.subpath(from, own.getNameCount()).toString();
      if (others.stream().noneMatch(other -> FileScopes.names(name, other))) {
        return name;
      }
    }
    return own.toString();
  }
}

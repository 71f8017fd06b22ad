package dev.annals.internal.store.plan;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.io.NaturalOrder;
import dev.annals.internal.source.discover.PathNaming;
import dev.annals.internal.store.files.PartKey;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the version in a file's name. Sources of one year and period whose names are the same
 * without it are versions of each other.
 */
public record VersionPattern(Pattern pattern) {
  private static final String EARLIER =
      "old|gl|gammel|alt|bak|backup|orig|original|draft|prelim|preliminary|provisional|foreloebig|foreløbig";
  private static final String FINAL = "final|endelig|definitivo";
  private static final String LATER =
      "ny|nyt|new|neu|nuevo|nouveau|nieuw|novo|rv|rev|revised|revision|revideret|corr|corrected|korr|korrigeret|rettet|fix|fixed|upd|update|updated|opdateret|copy|kopi|kopie|copia|copie";

  /**
   * A {@code v} after a vowel, {@code n} or {@code r} ends a word, as in {@code prov1} or {@code
   * surv2}.
   */
  private static final String NUMBERED =
      "[-_ ]?(?:(?<![aeiounr])v|(?<!\\p{L})ver|version)[-_ ]?\\d{1,3}(?:\\.\\d{1,3})*(?!\\d)";

  private static final String COPIED = "\\(\\d{1,3}\\)";
  private static final String WORDED =
      "(?:[-_ .]|(?<=\\d))(?:"
          + EARLIER
          + "|"
          + FINAL
          + "|"
          + LATER
          + ")(?:[-_ ]?\\d{1,2})?(?=$|[^\\p{L}\\d]|\\d{4})";

  /** How people, browsers and file managers mark a version. */
  private static final VersionPattern USUAL = of(NUMBERED + "|" + COPIED + "|" + WORDED);

  /** The archive or workbook that a source lies in, whose name may have the version. */
  private static final Pattern CONTAINER = Pattern.compile("(?i).+\\.(zip|xls[xmb]?|ods|parquet)");

  public static VersionPattern of(String regex) {
    return new VersionPattern(
        Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE));
  }

  /**
   * A pattern for the usual marks by which some of these sources differ, if any do. It includes the
   * pattern that the store has.
   */
  public static Optional<VersionPattern> suggestedFor(
      List<NamedSource> sources, DeliveryRules rules) {
    Set<String> marks = new TreeSet<>();
    for (List<NamedSource> family : USUAL.families(sources)) {
      for (NamedSource source : family) {
        for (String name : names(source)) {
          USUAL
              .pattern
              .matcher(name)
              .results()
              .forEach(mark -> marks.add(generalised(mark.group()) + boundary(mark, name)));
        }
      }
    }
    return marks.isEmpty()
        ? Optional.empty()
        : Optional.of(of(String.join("|", marks)).beside(rules));
  }

  /** A pattern by which the second of two names is a later version of the first. */
  public static VersionPattern telling(NamedSource earlier, NamedSource later) {
    String first = PathNaming.stem(earlier.path());
    String second = PathNaming.stem(later.path());
    String shared =
        first.substring(0, Math.max(0, Arrays.mismatch(first.toCharArray(), second.toCharArray())));
    String lookBehind = "(?<=^" + literal(shared) + ")";
    return of(
        lookBehind
            + "(?:()"
            + literal(first.substring(shared.length()))
            + "|("
            + literal(second.substring(shared.length()))
            + "))$");
  }

  /** This pattern, or else the one that the store has. */
  public VersionPattern beside(DeliveryRules rules) {
    return rules
        .versions()
        .map(stored -> of(stored.pattern.pattern() + "|" + pattern.pattern()))
        .orElse(this);
  }

  /** The sources that have other versions, in groups that each begin with the lowest version. */
  public List<List<NamedSource>> families(List<NamedSource> sources) {
    return sources.stream()
        .collect(groupingBy(this::family, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(family -> family.stream().map(this::version).distinct().count() > 1)
        .map(family -> family.stream().sorted(order().thenComparing(NamedSource::added)).toList())
        .toList();
  }

  /** Numbers count as numbers. A name without a version is below all but such as {@code _old}. */
  Comparator<NamedSource> order() {
    return comparing(
        this::version, comparingInt(VersionPattern::standing).thenComparing(NaturalOrder.NAMES));
  }

  /** The first group of each match, or else all of it. Empty if nothing matches. */
  String version(NamedSource source) {
    return plain(
        names(source).stream()
            .flatMap(name -> pattern.matcher(name).results())
            .map(VersionPattern::versionIn)
            .collect(joining(" ")),
        " ");
  }

  private static String versionIn(MatchResult match) {
    return IntStream.rangeClosed(1, match.groupCount())
        .mapToObj(match::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(match.group());
  }

  private List<Object> family(NamedSource source) {
    String partitions = source.delivery().replaceFirst("(?s)^[^{]*(\\{.*\\}/)?.*", "$1");
    return List.of(
        new PartKey(
            plain(pattern.matcher(source.key().register()).replaceAll(""), ""),
            source.key().year()),
        Objects.toString(source.period(), ""),
        partitions,
        names(source).stream()
            .map(name -> plain(pattern.matcher(name).replaceAll(""), ""))
            .toList());
  }

  private static List<String> names(NamedSource source) {
    Path folder = source.path().getParent();
    return folder != null && CONTAINER.matcher(String.valueOf(folder.getFileName())).matches()
        ? List.of(PathNaming.stem(folder), PathNaming.stem(source.path()))
        : List.of(PathNaming.stem(source.path()));
  }

  private static int standing(String version) {
    if (version.matches("(.* )?(" + EARLIER + ")( ?\\d+)?")) {
      return -1;
    }
    return version.isEmpty() ? 0 : version.matches("(.* )?(" + FINAL + ")(?!\\p{L}).*") ? 2 : 1;
  }

  private static String plain(String text, String separator) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]+", separator).strip();
  }

  private static String generalised(String mark) {
    return literal(mark.toLowerCase(Locale.ROOT)).replaceAll("\\d+", "\\\\d+");
  }

  /** What keeps a mark from matching the start of a longer word. */
  private static String boundary(MatchResult mark, String name) {
    return mark.end() == name.length()
        ? "$"
        : Character.isLetter(name.charAt(mark.end() - 1)) ? "(?![a-z])" : "";
  }

  private static String literal(String text) {
    return text.replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0");
  }
}

package dev.annals.internal.source.discover;

import static java.util.Comparator.comparing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The letters or digits that tell one wave of a survey from another, as {@code B} does in {@code
 * DEMO_B} and {@code r5} in {@code tun_r5_data}.
 *
 * @param placement where the source goes without the token, before it has the wave's year
 * @param isNamed whether a word such as "wave" or "r" says that it is one
 */
public record WaveToken(String text, SourcePlacement placement, boolean isNamed) {
  /** The wave of the files that have no token. */
  public static final String NONE = "none";

  private static final Pattern NAMED =
      Pattern.compile(
          "(?i)(?:(?<!\\p{L})(?:w|r|rd|wv|ola)|wave|round|ronda|rodada|runde|onda|ondata|welle|vague|golf|cycle|ciclo|sweep|b\u00f8lge|phase|panel)[-_"
              + " ]?\\d{1,3}(?!\\d)");

  /** A number that is not that of a version, a copy or a chunk; or a letter, or a Roman numeral. */
  private static final Pattern BARE =
      Pattern.compile(
          "(?i)(?<![\\d(]|[^a-z]v|\\dv|ver|version|part|part[-_])\\d{1,3}(?!\\d)"
              + "|(?<![\\p{L}\\d])(?:[a-z]|[ivx]{2,4})(?![\\p{L}\\d])");

  /** Every piece of the path that could be a wave. */
  public static List<WaveToken> candidates(SourceName name) {
    List<WaveToken> tokens = new ArrayList<>();
    String text = name.text();
    List<MatchResult> named = NAMED.matcher(text).results().toList();
    named.forEach(found -> tokens.add(inName(name, found, found.group())));
    if (named.isEmpty()) {
      BARE.matcher(text)
          .results()
          .filter(found -> !span(found).register(text).isEmpty())
          .forEach(found -> tokens.add(inName(name, found, found.group())));
    }
    for (Path folder : name.folders()) {
      NAMED
          .matcher(PartitionFolders.stem(folder))
          .results()
          .forEach(found -> tokens.add(new WaveToken(found.group(), name.placement(), true)));
    }
    return tokens;
  }

  /**
   * The first of these tokens in the name, or else in the nearest folder. One that stands apart
   * goes before one that ends a word, as {@code w1} does in {@code sharew1}.
   */
  public static Optional<WaveToken> find(SourceName name, Collection<String> tokens) {
    Optional<WaveToken> inName =
        first(name.text(), tokens).map(found -> inName(name, found.match(), found.token()));
    return inName.or(
        () ->
            name.folders().stream()
                .flatMap(folder -> first(PartitionFolders.stem(folder), tokens).stream())
                .filter(found -> found.token().length() > 1 || found.isWhole())
                .filter(found -> !found.token().matches("\\d+") || found.isWhole())
                .findFirst()
                .map(found -> new WaveToken(found.token(), name.placement(), true)));
  }

  /** The token of a wave that may be for one register, as {@code demo:B} is. */
  static String withoutRegister(String wave) {
    return wave.substring(wave.indexOf(':') + 1);
  }

  /** The year that a token of two digits would be. */
  public int asShortYear() {
    return YearInName.ofDigits(text);
  }

  private record Found(String token, MatchResult match, boolean isWhole) {}

  private static Optional<Found> first(String text, Collection<String> tokens) {
    return Stream.of(true, false)
        .flatMap(
            apart ->
                tokens.stream()
                    .flatMap(
                        token ->
                            pattern(token, apart)
                                .matcher(text)
                                .results()
                                .map(match -> new Found(token, match, match.group().equals(text))))
                    .sorted(
                        comparing((Found found) -> found.match().start())
                            .thenComparing(found -> -found.match().end())))
        .findFirst();
  }

  private static Pattern pattern(String token, boolean apart) {
    boolean endsInDigit = Character.isDigit(token.charAt(token.length() - 1));
    String before =
        Character.isDigit(token.charAt(0))
            ? "(?<!\\d)"
            : apart || !endsInDigit ? "(?<![\\p{L}\\d])" : "";
    return Pattern.compile(
        "(?iu)" + before + Pattern.quote(token) + (endsInDigit ? "(?!\\d)" : "(?![\\p{L}\\d])"));
  }

  private static WaveToken inName(SourceName name, MatchResult found, String token) {
    NameSpan span = span(found);
    SourcePlacement left = name.without(span).placement();
    boolean hasYear = YearInName.of(name.text()).isPresent();
    String register = span.register(name.text());
    return new WaveToken(
        token,
        hasYear || register.isEmpty() ? left : left.in(register).followedBy(span.rest(name.text())),
        NAMED.matcher(found.group()).matches());
  }

  private static NameSpan span(MatchResult found) {
    return new NameSpan(found.start(), found.end());
  }
}

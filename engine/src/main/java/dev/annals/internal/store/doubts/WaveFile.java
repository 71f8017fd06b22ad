package dev.annals.internal.store.doubts;

import static java.util.stream.Collectors.toSet;

import dev.annals.internal.source.discover.WaveToken;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A source, and the token in its name that may be its wave. */
record WaveFile(PlacedSource source, WaveToken token) {
  String wave() {
    return token.text().toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the columns' names without the wave. Some panels put the wave in each column's name
   * too, as in a_sex and b_sex.
   */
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

  static Set<String> waves(List<WaveFile> members) {
    return members.stream().map(WaveFile::wave).collect(toSet());
  }
}

package dev.annals.internal.source.read.typing;

import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule set: an ordered list of matchers, of which a column takes the first that all its cells
 * pass.
 */
interface TypingRules {

  /**
   * How a column is read.
   *
   * @param matcher null for text
   * @param doubt why cells that look like values stay text
   */
  record Verdict(@Nullable CellMatcher matcher, @Nullable String doubt) {
    static final Verdict TEXT = new Verdict(null, null);

    static Verdict of(CellMatcher matcher) {
      return new Verdict(matcher, null);
    }

    static Verdict textBecause(String doubt) {
      return new Verdict(null, doubt);
    }
  }

  List<CellMatcher> matchers();

  /** Chooses the class of a column that has at least one value. */
  default Verdict decide(MatchResults results) {
    return results.passed().stream().findFirst().map(Verdict::of).orElse(Verdict.TEXT);
  }

  static TypingRules of(ReadSettings settings, CellOrigin origin) {
    CellPatterns patterns = new CellPatterns(settings, origin);
    return switch (settings.rules()) {
      case SAFE -> new SafeRules(patterns, origin.delimiter());
      case READR -> new Listed(ReadrRules.matchers(patterns));
      case ARROW -> new Listed(ArrowRules.matchers(patterns));
      case PREDOMINANT -> new PredominantRules(patterns);
    };
  }

  /** Rules that are no more than their matchers. */
  record Listed(List<CellMatcher> matchers) implements TypingRules {}
}

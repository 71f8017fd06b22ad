package dev.annals.internal.source.read.typing;

import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule set: an ordered list of tests, of which a column takes the first that all its cells pass.
 */
interface TypingRules {

  /**
   * How a column is read.
   *
   * @param test null for text
   * @param doubt why cells that look like values stay text
   */
  record Verdict(@Nullable TypingTest test, @Nullable String doubt) {
    static final Verdict TEXT = new Verdict(null, null);
  }

  List<TypingTest> tests();

  /** Chooses the class of a column that has at least one value. */
  default Verdict decide(TestResults results) {
    return results.passed().stream()
        .findFirst()
        .map(test -> new Verdict(test, null))
        .orElse(Verdict.TEXT);
  }

  static TypingRules of(ReadSettings settings, CellOrigin origin) {
    CellPatterns patterns = new CellPatterns(settings, origin);
    return switch (settings.rules()) {
      case SAFE -> new SafeRules(patterns, origin.delimiter());
      case READR -> new Listed(ReadrRules.tests(patterns));
      case ARROW -> new Listed(ArrowRules.tests(patterns));
      case PREDOMINANT -> new PredominantRules(patterns);
    };
  }

  /** Rules that are no more than their tests. */
  record Listed(List<TypingTest> tests) implements TypingRules {}
}

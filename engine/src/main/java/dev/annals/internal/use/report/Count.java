package dev.annals.internal.use.report;

import dev.annals.internal.base.message.Words;
import java.util.List;

/**
 * A count as the page may show it.
 *
 * @param weight what bars are drawn by. It never depends on a hidden count.
 */
public record Count(Kind kind, long weight, String text) {
  static final Count WITHHELD = new Count(Kind.WITHHELD, 0, "hidden");

  /** How much it tells. */
  public enum Kind {
    EXACT,
    /** Off by the hidden counts that it takes in or leaves out. */
    ABOUT,
    /** Some, but too few to show. */
    FEW,
    WITHHELD
  }

  static Count exactly(long n) {
    return new Count(Kind.EXACT, n, Words.number(n));
  }

  static Count about(long n) {
    return new Count(Kind.ABOUT, n, "≈" + Words.number(n));
  }

  /** Made of the shown figures alone, so that subtracting them from it tells nothing. */
  static Count sum(List<Count> counts) {
    long total = counts.stream().mapToLong(Count::weight).sum();
    List<Count> inexact = counts.stream().filter(count -> count.kind() != Kind.EXACT).toList();
    if (inexact.isEmpty()) {
      return exactly(total);
    }
    if (total > 0) {
      return about(total);
    }
    if (inexact.size() == 1 || inexact.stream().noneMatch(Count::isSome)) {
      return inexact.get(0);
    }
    return new Count(Kind.FEW, 0, "some");
  }

  /** Whether it is known to be more than none. */
  public boolean isSome() {
    return weight > 0 || kind == Kind.FEW;
  }

  /** A plain number where it is exact, and else its weight and its text. */
  Object forScript() {
    return kind == Kind.EXACT ? weight : List.of(weight, text);
  }
}

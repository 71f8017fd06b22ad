package dev.annals.internal.use.report;

import dev.annals.internal.base.message.Phrases;
import java.util.List;

/**
 * A count as the page may show it.
 *
 * @param weight what bars are drawn by. It never depends on a hidden count.
 * @param floor what the true count is known to reach, from the shown figures alone
 */
public record ShownCount(Kind kind, long weight, long floor, String text) {
  static final ShownCount WITHHELD = new ShownCount(Kind.WITHHELD, 0, 0, "hidden");

  /** How much of the true count is shown. */
  public enum Kind {
    EXACT,
    /** Too high by the hidden counts that it takes in. */
    ABOUT,
    /** A total that leaves out hidden counts. */
    AT_LEAST,
    /** Some, but too few to show. */
    FEW,
    WITHHELD
  }

  static ShownCount exactly(long n) {
    return new ShownCount(Kind.EXACT, n, n, Phrases.number(n));
  }

  static ShownCount about(long n, long floor) {
    return new ShownCount(Kind.ABOUT, n, floor, "≈" + Phrases.number(n));
  }

  /** Made of the shown figures alone, so that subtracting them from it tells nothing. */
  static ShownCount sum(List<ShownCount> counts) {
    long total = counts.stream().mapToLong(ShownCount::weight).sum();
    List<ShownCount> inexact = counts.stream().filter(count -> count.kind() != Kind.EXACT).toList();
    if (inexact.isEmpty()) {
      return exactly(total);
    }
    if (total > 0) {
      long floor = counts.stream().mapToLong(ShownCount::floor).sum();
      return inexact.stream().allMatch(count -> count.kind() == Kind.ABOUT)
          ? about(total, floor)
          : new ShownCount(Kind.AT_LEAST, total, floor, "≥" + Phrases.number(floor));
    }
    if (inexact.size() == 1 || inexact.stream().noneMatch(ShownCount::isSome)) {
      return inexact.get(0);
    }
    return new ShownCount(Kind.FEW, 0, 0, "some");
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

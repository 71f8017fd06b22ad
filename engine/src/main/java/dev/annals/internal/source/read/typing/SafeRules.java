package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.classes.CellSpelling.DAY_FIRST;
import static dev.annals.internal.sql.classes.CellSpelling.DAY_FIRST_TIME;
import static dev.annals.internal.sql.classes.CellSpelling.DECIMAL_COMMA;
import static dev.annals.internal.sql.classes.CellSpelling.DECIMAL_POINT;
import static dev.annals.internal.sql.classes.CellSpelling.GROUPED_BY_COMMA;
import static dev.annals.internal.sql.classes.CellSpelling.GROUPED_BY_POINT;
import static dev.annals.internal.sql.classes.CellSpelling.MONTH_FIRST;
import static dev.annals.internal.sql.classes.CellSpelling.MONTH_FIRST_TIME;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.sql.classes.CellSpelling;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The default rules. A column takes the first spelling that every cell has, and stays text if its
 * cells could be read in two ways.
 */
final class SafeRules implements TypingRules {
  private final char delimiter;
  private final boolean knowsDecimalMark;
  private final Set<CellSpelling> spellings = EnumSet.allOf(CellSpelling.class);
  private final List<CellMatcher> matchers = new ArrayList<>();
  private final boolean respells;

  SafeRules(CellPatterns patterns, char delimiter) {
    this.delimiter = delimiter;
    boolean grouped = patterns.settings.has(ReadSetting.GROUPING_MARK);
    // Once its grouping marks are taken out, a number has a decimal point.
    Optional<Character> mark =
        grouped ? Optional.of('.') : patterns.settings.get(ReadSetting.DECIMAL_MARK);
    knowsDecimalMark = mark.isPresent();
    respells = grouped || patterns.hasOwnTruths();
    mark.map(
            named ->
                named == ','
                    ? Set.of(DECIMAL_POINT, CellSpelling.LONG_WITH_POINT, GROUPED_BY_COMMA)
                    : Set.of(DECIMAL_COMMA, CellSpelling.LONG_WITH_COMMA, GROUPED_BY_POINT))
        .ifPresent(spellings::removeAll);
    if (patterns.hasOwnTruths()) {
      matchers.add(patterns.logical("true TRUE True", "false FALSE False", CellMatcher::trimmed));
    }
    for (CellSpelling spelling : spellings) {
      boolean ungrouped = grouped && spelling.uniclass().type().isNumber();
      matchers.add(CellMatcher.of(spelling, ungrouped ? patterns::ungrouped : cell -> cell));
    }
  }

  @Override
  public List<CellMatcher> matchers() {
    return matchers;
  }

  /** The spellings that a column may have before any cell is seen. */
  Set<CellSpelling> spellings() {
    return EnumSet.copyOf(spellings);
  }

  /** Whether each matcher is one {@link CellSpelling} of the cell as it is written. */
  boolean matchesOnlySpellings() {
    return !respells;
  }

  @Override
  public Verdict decide(MatchResults results) {
    Verdict first = TypingRules.super.decide(results);
    if (first.matcher() == null || first.matcher().spelling() == null) {
      return first;
    }
    Set<CellSpelling> shared =
        results.passed().stream()
            .map(CellMatcher::spelling)
            .filter(Objects::nonNull)
            .collect(toSet());
    CellSpelling spelling = first.matcher().spelling();
    if (spelling == CellSpelling.LONG_WITH_POINT || spelling == CellSpelling.LONG_WITH_COMMA) {
      // No mark needs to stand between thousands: the numbers have too many digits.
      return Verdict.TEXT;
    }
    String doubt = doubt(spelling, shared);
    return doubt == null ? first : Verdict.textBecause(doubt);
  }

  /** Says why cells that all have the shared spellings cannot be read by the first of them. */
  private @Nullable String doubt(CellSpelling first, Set<CellSpelling> shared) {
    if (first == GROUPED_BY_COMMA || first == GROUPED_BY_POINT) {
      return "its numbers have marks between the thousands; --grouping-mark "
          + (first == GROUPED_BY_COMMA ? ',' : '.')
          + " reads them";
    }
    if ((first == DAY_FIRST && shared.contains(MONTH_FIRST))
        || (first == DAY_FIRST_TIME && shared.contains(MONTH_FIRST_TIME))) {
      return "no day in it passes 12, so its dates may have the day or the month first; the"
          + " uniclass date(%d/%m/%Y) or date(%m/%d/%Y) says which";
    }
    if (knowsDecimalMark) {
      return null;
    }
    if (first == DECIMAL_COMMA && (delimiter == ',' || shared.contains(GROUPED_BY_COMMA))) {
      return "its commas may be decimal marks or separators; --decimal-mark , reads them as decimal"
          + " marks";
    }
    if (first == DECIMAL_POINT && delimiter == ';' && shared.contains(GROUPED_BY_POINT)) {
      return "its points may be decimal marks or stand between thousands; --decimal-mark . reads"
          + " them as decimal marks";
    }
    return null;
  }
}

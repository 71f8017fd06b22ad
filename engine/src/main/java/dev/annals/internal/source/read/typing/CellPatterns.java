package dev.annals.internal.source.read.typing;

import static dev.annals.internal.source.read.typing.CellMatcher.trimmed;
import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** The matchers and readings that all rule sets share, in the spellings that the user named. */
final class CellPatterns {
  private static final String DAY = "([0-9]{4})[-/]?([0-9]{2})[-/]?([0-9]{2})";
  private static final String OFFSET = "(?:Z|([+-])([0-9]{2}):?([0-9]{2})?)?";
  private static final String ISO_8601 =
      DAY + "(?:[T ]([0-9]{2})(?::?([0-9]{2})(?::?([0-9]{2}(?:\\.[0-9]*)?))?)?" + OFFSET + ")?";
  private static final String CLOCK =
      "(?i)([0-9]{1,2}):([0-9]{2})(?::([0-9]{1,2}(?:\\.[0-9]*)?)?)? *([ap]m)?";

  final ReadSettings settings;

  /** Whether the cells may have decimal commas that nobody has mentioned. */
  final boolean mayHaveCommas;

  CellPatterns(ReadSettings settings, CellOrigin origin) {
    this.settings = settings;
    mayHaveCommas =
        origin.delimiter() != ','
            && !settings.has(ReadSetting.DECIMAL_MARK)
            && !settings.has(ReadSetting.GROUPING_MARK);
  }

  /** The decimal mark, as a pattern. */
  String point() {
    return takesEitherPoint() ? "[.,]" : "[" + settings.decimalPoint() + "]";
  }

  /** The grouping mark, as a pattern. */
  String group() {
    char mark =
        settings.get(ReadSetting.GROUPING_MARK).orElse(settings.decimalPoint() == ',' ? '.' : ',');
    return mark == ' ' ? "[ \\x{a0}\\x{202f}]" : mark == '\'' ? "['\\x{2019}]" : "[" + mark + "]";
  }

  /** A number without grouping marks, as a pattern. */
  String decimal() {
    return "[+-]?([0-9]+" + point() + "?[0-9]*|" + point() + "[0-9]+)";
  }

  /** A number whose grouping marks are where they belong, as a pattern. */
  String grouped() {
    return "[+-]?[1-9][0-9]{0,2}(%1$s[0-9]{2,3})*%1$s[0-9]{3}(%2$s[0-9]*)?([eE][+-]?[0-9]+)?"
        .formatted(group(), point());
  }

  /** A matcher of numbers, with its short cut where the decimal mark allows one. */
  CellMatcher withShortCut(CellMatcher numbers) {
    return settings.decimalPoint() == '.' ? numbers.takingPlain() : numbers;
  }

  boolean hasOwnTruths() {
    return settings.has(ReadSetting.TRUE_VALUES) || settings.has(ReadSetting.FALSE_VALUES);
  }

  /**
   * A matcher of truth values. The user's spellings replace the given ones, which spaces separate.
   */
  CellMatcher logical(String trues, String falses, UnaryOperator<Field<?>> text) {
    List<String> yes = settings.get(ReadSetting.TRUE_VALUES).orElse(List.of(trues.split(" ")));
    List<String> no = settings.get(ReadSetting.FALSE_VALUES).orElse(List.of(falses.split(" ")));
    String sql = "case when {0} then true when {1} then false end";
    return CellMatcher.of(
        PlainClass.LOGICAL,
        cell -> expr(sql, isAmong(text.apply(cell), yes), isAmong(text.apply(cell), no)));
  }

  /** The text with a decimal point, and without grouping marks if the user has named one. */
  Field<?> plainNumber(Field<?> cell) {
    return settings.has(ReadSetting.GROUPING_MARK) ? ungrouped(cell) : pointed(cell);
  }

  Field<?> ungrouped(Field<?> cell) {
    return pointed(
        expr(
            "case when {0} then regexp_replace({1}, {2}, '', 'g') else {1} end",
            SqlFragments.matches(trimmed(cell), grouped()), cell, inline(group())));
  }

  /** Reads a double, including the infinities and NaN, which the class itself does not take. */
  static Field<?> number(Field<?> plain) {
    return expr(
        "case when {0} then try_cast({1} as double) else {2} end",
        SqlFragments.matches(plain, "(?i)[+-]?(inf(inity)?|nan)"),
        plain,
        StoredCell.text(plain).as(PlainClass.NUMERIC));
  }

  /** A number with a decimal comma. */
  static Field<?> numberWithComma(Field<?> cell) {
    return StoredCell.text(expr("replace({0}, ',', '.')", cell)).as(PlainClass.NUMERIC);
  }

  /** A date, or a date and a time, in any form of ISO 8601. One with an offset is taken at UTC. */
  static Field<?> moment(Field<?> text) {
    Field<?> local =
        expr(
            "regexp_replace(regexp_replace(regexp_replace({0}, {1}, '\\1-\\2-\\3 \\4:\\5:\\6'), '"
                + " ::$', ''), '::$', ':00:')",
            text, inline("^" + ISO_8601 + "$"));
    Field<?> minutes =
        expr(
            "coalesce(try_cast({0} || '1' as integer) * (try_cast({1} as integer) * 60 +"
                + " coalesce(try_cast({2} as integer), 0)), 0)",
            part(text, ISO_8601, 7), part(text, ISO_8601, 8), part(text, ISO_8601, 9));
    return expr(
        "({0} - to_minutes({1}))",
        StoredCell.text(expr("rtrim({0}, ':.')", local)).as(PlainClass.DATETIME), minutes);
  }

  /** A time of day, also on a clock of twelve hours. */
  static Field<?> time(Field<?> text) {
    Field<?> hour = expr("try_cast({0} as integer)", part(text, CLOCK, 1));
    Field<?> seconds =
        expr("regexp_replace('00' || {0}, '^0*([0-9]{2})', '\\1')", part(text, CLOCK, 3));
    return StoredCell.text(
            expr(
                "(case when {1} = '' then {0} when {0} <= 12 then {0} % 12 + case when lower({1}) ="
                    + " 'pm' then 12 else 0 end end || ':' || {2} || ':' || rtrim({3}, '.'))",
                hour, part(text, CLOCK, 4), part(text, CLOCK, 2), seconds))
        .as(PlainClass.TIME);
  }

  static Condition isAmong(Field<?> text, List<String> spellings) {
    return spellings.isEmpty()
        ? condition("false")
        : condition("{0} in ({1})", text, DSL.list(spellings.stream().map(DSL::inline).toList()));
  }

  /** Where the thousands have a mark of their own, a comma can only be a decimal mark. */
  private boolean takesEitherPoint() {
    return !settings.has(ReadSetting.DECIMAL_MARK)
        && settings
            .get(ReadSetting.GROUPING_MARK)
            .filter(mark -> mark != ',' && mark != '.')
            .isPresent();
  }

  private Field<?> pointed(Field<?> cell) {
    if (takesEitherPoint()) {
      return expr("replace({0}, ',', '.')", cell);
    }
    return settings.decimalPoint() == '.' ? cell : expr("translate({0}, ',.', '.,')", cell);
  }

  private static Field<?> part(Field<?> text, String regex, int group) {
    return expr("regexp_extract({0}, {1}, {2})", text, inline("^" + regex + "$"), inline(group));
  }
}

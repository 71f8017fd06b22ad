package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;
import static dev.annals.internal.sql.SqlFragments.matches;
import static dev.annals.internal.sql.SqlFragments.onlyIf;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.Field;

/**
 * One way in which a text file writes values of a class.
 *
 * <p>Spellings are used to guess a column's class, and are stricter than the classes. The class
 * {@code integer} takes {@code 007} when a user chooses it, but no spelling does, since the zeros
 * would be lost. Each spelling's regular expression means the same to Java and to DuckDB.
 */
public enum CellSpelling {
  LOGICAL(PlainClass.LOGICAL, "(?i)true|false"),
  INTEGER(PlainClass.INTEGER, "0|-?[1-9][0-9]*|-?[1-9](\\.[0-9]+)?[eE]\\+[0-9]+"),
  DECIMAL_POINT(PlainClass.NUMERIC, decimal("\\.")),
  DECIMAL_COMMA(PlainClass.NUMERIC, decimal(",")),
  /** Numbers with any count of digits and no mark between thousands. Never stored as numbers. */
  LONG_WITH_POINT(PlainClass.CHARACTER, "-?(0|[1-9][0-9]*)(\\.[0-9]+)?"),
  LONG_WITH_COMMA(PlainClass.CHARACTER, "-?(0|[1-9][0-9]*)(,[0-9]+)?"),
  /** Numbers that may have commas between thousands. Never stored as numbers. */
  GROUPED_BY_COMMA(PlainClass.CHARACTER, grouped(",", "\\.")),
  GROUPED_BY_POINT(PlainClass.CHARACTER, grouped("\\.", ",")),
  ISO_DATE(PlainClass.DATE, MomentConversions.ISO_DATE),
  ISO_DATETIME(PlainClass.DATETIME, MomentConversions.ISO_DATETIME),
  /** With seconds, since {@code 1:30} may as well be minutes or a ratio. */
  TIME(PlainClass.TIME, MomentConversions.CLOCK),
  YEAR_FIRST(PlainClass.DATE, Parts.YEAR_FIRST),
  DAY_FIRST(PlainClass.DATE, Parts.DAY_FIRST),
  MONTH_FIRST(PlainClass.DATE, Parts.MONTH_FIRST),
  NAMED_MONTH(PlainClass.DATE, Parts.NAMED_MONTH),
  YEAR_FIRST_TIME(PlainClass.DATETIME, Parts.YEAR_FIRST + Parts.CLOCK),
  DAY_FIRST_TIME(PlainClass.DATETIME, Parts.DAY_FIRST + Parts.CLOCK),
  MONTH_FIRST_TIME(PlainClass.DATETIME, Parts.MONTH_FIRST + Parts.CLOCK),
  NAMED_MONTH_TIME(
      PlainClass.DATETIME, Parts.NAMED_MONTH + "([ :]" + MomentConversions.SECOND + ")?");

  /** The spellings that a cell has if it passes {@link #isShortInteger}. */
  public static final Set<CellSpelling> OF_SHORT_INTEGERS =
      Set.of(
          INTEGER,
          DECIMAL_POINT,
          DECIMAL_COMMA,
          LONG_WITH_POINT,
          LONG_WITH_COMMA,
          GROUPED_BY_COMMA,
          GROUPED_BY_POINT);

  /** The spellings that a cell has if it is plainly an {@link #ISO_DATE}. */
  public static final Set<CellSpelling> OF_ISO_DATES =
      Set.of(ISO_DATE, ISO_DATETIME, YEAR_FIRST, YEAR_FIRST_TIME);

  private static final class Parts {
    static final String DAY = "(0?[1-9]|[12][0-9]|3[01])";
    static final String MONTH = "(0?[1-9]|1[0-2])";
    static final String YEAR_FIRST = "[0-9]{4}[-/.]" + MONTH + "[-/.]" + DAY;
    static final String DAY_FIRST = DAY + "[-/.]" + MONTH + "[-/.][0-9]{4}";
    static final String MONTH_FIRST = MONTH + "[-/.]" + DAY + "[-/.][0-9]{4}";
    static final String NAMED_MONTH =
        DAY + "[- ]?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[- ]?[0-9]{4}";
    static final String CLOCK = "( " + MomentConversions.MINUTE + "(:[0-5][0-9])?)?";
  }

  private final PlainClass uniclass;
  private final Pattern pattern;

  CellSpelling(PlainClass uniclass, String regex) {
    this.uniclass = uniclass;
    this.pattern = Pattern.compile(regex);
  }

  public PlainClass uniclass() {
    return uniclass;
  }

  /** Whether the trimmed text has this shape. Only {@link #read} can say that it is a value. */
  public boolean resembles(String text) {
    return pattern.matcher(text).matches();
  }

  /** The value of the text, or NULL where it is not spelled this way or would be changed. */
  public Field<?> read(Field<?> text) {
    StoredCell cell = StoredCell.text(text);
    Field<?> checked = onlyIf(matches(cell.trimmed(), pattern.pattern()), value(cell));
    return isPlainly(text)
        .<Field<?>>map(
            plainly ->
                expr(
                    "case when {0} then {1} else {2} end",
                    plainly, uniclass.type().cast(text), checked))
        .orElse(checked);
  }

  /** Whether the text is a plain integer that a double holds too. */
  public static Condition isShortInteger(Field<?> text) {
    return condition("strlen({0}) <= 15", text).and(NumberConversions.isPrintedInteger(text));
  }

  /** Whether a cell that resembles it is likely to pass {@link #isPlainly}. */
  public static boolean looksPlain(String text) {
    return text.length() <= 16
        && !text.startsWith(".")
        && !text.startsWith("-.")
        && text.chars().allMatch(c -> c == '-' || c == '.' || (c >= '0' && c <= '9'));
  }

  /**
   * Returns the same value as {@link #read} more quickly, for text known to be spelled this way.
   */
  public Field<?> readKnown(Field<?> text) {
    return isPlainly(text).isPresent()
        ? uniclass.type().tryCast(StoredCell.text(text).trimmed())
        : read(text);
  }

  /** A quick test that nearly all cells of this spelling pass, and after which a cast is safe. */
  public Optional<Condition> isPlainly(Field<?> text) {
    return switch (this) {
      case INTEGER -> Optional.of(NumberConversions.isPrintedInteger(text));
      case ISO_DATE -> Optional.of(MomentConversions.isPrintedDate(text));
      // At most 15 digits, which a double always keeps.
      case DECIMAL_POINT ->
          Optional.of(
              condition("strlen({0}) <= 16 or strlen({0}) = 17 and starts_with({0}, '0')", text)
                  .and(matches(text, "-?(0|[1-9][0-9]{0,14})(\\.[0-9]+)?")));
      default -> Optional.empty();
    };
  }

  private Field<?> value(StoredCell cell) {
    Field<?> text = cell.trimmed();
    Field<?> slashed = expr("translate({0}, '-.', '//')", text);
    Field<?> joined =
        expr("regexp_replace({0}, '[- ]?([A-Za-z]+)[- ]?([0-9]+):?', '\\1\\2 ')", text);
    return switch (this) {
      case DECIMAL_POINT -> unchangedDouble(text);
      case DECIMAL_COMMA -> unchangedDouble(expr("replace({0}, ',', '.')", text));
      case YEAR_FIRST, YEAR_FIRST_TIME -> parse(slashed, "%Y/%m/%d");
      case DAY_FIRST, DAY_FIRST_TIME -> parse(slashed, "%d/%m/%Y");
      case MONTH_FIRST, MONTH_FIRST_TIME -> parse(slashed, "%m/%d/%Y");
      case NAMED_MONTH, NAMED_MONTH_TIME -> parse(joined, "%d%b%Y");
      default -> cell.as(uniclass);
    };
  }

  private Field<?> parse(Field<?> text, String date) {
    List<Field<String>> patterns =
        List.of(inline(date), inline(date + " %H:%M"), inline(date + " %H:%M:%S"));
    return uniclass.type().cast(expr("try_strptime({0}, {1})", text, SqlFragments.list(patterns)));
  }

  /** The double, where it prints back as the digits that were written. */
  private static Field<?> unchangedDouble(Field<?> text) {
    Field<?> number = StoredCell.text(text).as(PlainClass.NUMERIC);
    Field<?> cast = StoredType.DOUBLE.tryCast(text);
    Field<?> asLong =
        expr(
            "printf('%.' || least(greatest(length({0}) - 1, 0), 40) || 'e', {1})",
            NumberConversions.digits(text), cast);
    return onlyIf(
        NumberConversions.haveSameDigits(StoredType.VARCHAR.cast(cast), text)
            .or(NumberConversions.haveSameDigits(asLong, text)),
        number);
  }

  /** Without a mark, an exponent needs its sign: {@code 12E3} is more often a code. */
  private static String decimal(String mark) {
    String whole = "(0|[1-9][0-9]{0,14})";
    return "-?(" + whole + "([eE][+-][0-9]+)?|" + whole + "?" + mark + "[0-9]+([eE][+-]?[0-9]+)?)";
  }

  private static String grouped(String separator, String mark) {
    return "-?(0|[1-9][0-9]*|[1-9][0-9]{0,2}(" + separator + "[0-9]{3})+)(" + mark + "[0-9]+)?";
  }
}

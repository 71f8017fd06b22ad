package dev.annals.internal.sql.spark;

import static dev.annals.internal.sql.classes.StoredType.BIGINT;
import static dev.annals.internal.sql.classes.StoredType.DOUBLE;
import static dev.annals.internal.sql.spark.SparkSql.fill;
import static dev.annals.internal.sql.spark.SparkSql.matches;
import static dev.annals.internal.sql.spark.SparkSql.onlyIf;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;

/** Converts cells to the logical and number classes on Spark. */
final class SparkNumbers {

  private static final String WHOLE = "[+-]?[0-9]+([.]0*)?";

  private SparkNumbers() {}

  static String logical(SparkCell cell) {
    String bit = fill("case @0 when 1 then true when 0 then false end", integer(cell));
    return cell.family() != StoredType.Family.TEXT
        ? bit
        : fill(
            "case when @0 in ('true', 't') then true when @0 in ('false', 'f') then false else @1"
                + " end",
            "lower(" + cell.trimmed() + ")",
            bit);
  }

  static String integer(SparkCell cell) {
    return switch (cell.family()) {
      case BOOLEAN, SMALL_INTEGER, BIGINT -> SparkSql.cast(cell.value(), BIGINT);
      // Spark's cast takes 2^63 for the largest integer.
      case FLOAT, DOUBLE ->
          fill(
              onlyIf("@0 % 1 = 0 and @0 < 9223372036854775808D", "try_cast(@0 as bigint)"),
              cell.value());
      case DECIMAL -> fill(onlyIf("@0 = floor(@0)", "try_cast(@0 as bigint)"), cell.value());
      case TEXT ->
          fill(
              "if(cast(try_cast(@0 as bigint) as string) = @0, try_cast(@0 as bigint), "
                  + integerOfText(SparkTexts.trim("@0"))
                  + ")",
              cell.value());
      default -> SparkSql.nothing(BIGINT);
    };
  }

  static String numeric(SparkCell cell) {
    return switch (cell.family()) {
      case BOOLEAN, SMALL_INTEGER, FLOAT, DOUBLE -> SparkSql.cast(cell.value(), DOUBLE);
      case BIGINT ->
          fill(
              onlyIf(
                  "@0 < 9223372036854775807 and try_cast(cast(@0 as double) as bigint) = @0",
                  "cast(@0 as double)"),
              cell.value());
      case DECIMAL, TEXT -> numericOfText(cell.trimmed());
      default -> SparkSql.nothing(DOUBLE);
    };
  }

  static String float32(SparkCell cell) {
    String exact =
        fill(onlyIf("cast(cast(@0 as float) as double) = @0", "cast(@0 as float)"), numeric(cell));
    return "coalesce(" + exact + ", " + sameDigits(cell, PlainClass.FLOAT32.type()) + ")";
  }

  /** Converts a number to a type, or to NULL if the type would print other digits. */
  static String sameDigits(SparkCell cell, StoredType type) {
    SparkCell number =
        cell.family() == StoredType.Family.BOOLEAN ? new SparkCell(integer(cell), BIGINT) : cell;
    String cast = SparkSql.tryCast("@0", type);
    String printed =
        type.family() == StoredType.Family.FLOAT
            ? SparkTexts.scientific(cast, type)
            : "try_cast(" + cast + " as string)";
    return fill(
        onlyIf(
            matches("@0", StoredCell.NUMBER), onlyIf(digits(printed) + " = " + digits("@0"), cast)),
        number.trimmed());
  }

  /** Returns a number's digits, without sign, point, exponent or the zeros at either end. */
  private static String digits(String text) {
    return "btrim(regexp_replace(" + text + ", '[eE].*|[^0-9]', ''), '0')";
  }

  private static String integerOfText(String text) {
    String whole = integer(new SparkCell("try_cast(@0 as double)", DOUBLE));
    return fill(
        "case when "
            + matches("@0", WHOLE)
            + " then try_cast(substring_index(@0, '.', 1) as bigint) when "
            + matches("@0", StoredCell.NUMBER)
            + " then "
            + fill(onlyIf(digits("cast(@0 as string)") + " = @1", "@0"), whole, digits("@0"))
            + " end",
        text);
  }

  /**
   * Converts text to a double. Spark cannot print all digits of a large one, so a remainder checks
   * them.
   */
  private static String numericOfText(String text) {
    String number = "try_cast(@0 as double)";
    String unchanged =
        String.join(
            " or ",
            "abs(" + number + ") < 9007199254740992D",
            "@0 rlike '[eE]'",
            matches("@0", WHOLE)
                + " and abs("
                + number
                + ") % 1e15 = try_cast(right(substring_index(@0, '.', 1), 15) as double)");
    return fill(
        onlyIf(
            String.join(
                " and ",
                matches("@0", StoredCell.NUMBER),
                "abs(" + number + ") < double('inf')",
                "(" + number + " <> 0 or " + digits("@0") + " = '')",
                "(" + unchanged + ")"),
            number),
        text);
  }
}

package dev.annals.internal.sql.spark;

import static dev.annals.internal.sql.spark.SparkSql.fill;
import static dev.annals.internal.sql.spark.SparkSql.onlyIf;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.derive.RefusedExpression;
import java.util.List;

/** Converts cells to the text classes on Spark, printing each value as DuckDB does. */
final class SparkTexts {
  /** A template that prints every digit of a whole double below 1e21. Spark would round some. */
  private static final String WHOLE =
      "if(abs(@0) < 9e18, cast(try_cast(@0 as bigint) as string), concat(try_cast(rint((@0 - @0 %"
          + " 1e15) / 1e15) as bigint), lpad(try_cast(abs(@0 % 1e15) as bigint), 15, '0')))";

  /** A template that writes scientific notation out in full, for exponents from -4 to 15. */
  private static final String SHORTEST =
      "if(try_cast(substring_index(@0, 'e', -1) as int) between -4 and 15,"
          + " regexp_replace(try_cast(try_cast(@0 as decimal(38,21)) as string),"
          + " '([.][0-9]+?)0*$', '$1'), regexp_replace(@0, '[.]?0*e', 'e'))";

  /**
   * A template of the condition under which DuckDB prints a float as a double: where it lies midway
   * between two shortest texts, or its text midway between two floats. The parts are the float, its
   * text, and its text as a double.
   */
  private static final String IS_CLOSE_CALL =
      "@2 rlike '50*e' and length(regexp_replace(@2, '0*e.*', '')) = length(regexp_replace(@1,"
          + " '0*e.*', '')) + 1 or double(@1) <> @0 and float(2 * double(@1) - @0) = 2 * double(@1)"
          + " - @0";

  private SparkTexts() {}

  static String character(SparkCell cell) {
    return switch (cell.family()) {
      case FLOAT, DOUBLE ->
          fill(
              "if(@0 % 1 = 0 and abs(@0) < 1e21, "
                  + WHOLE
                  + ", "
                  + printed(new SparkCell("@0", cell.type()))
                  + ")",
              cell.value());
      case TIMESTAMP_TZ ->
          printed(new SparkCell(SparkMoments.datetime(cell), StoredType.TIMESTAMP));
      default -> printed(cell);
    };
  }

  /** Returns the cell as DuckDB's cast to text gives it. */
  static String printed(SparkCell cell) {
    return fill(printer(cell.type()), cell.value());
  }

  static String code(SparkCell cell, int width) {
    String padded = "lpad(@0, " + width + ", '0')";
    if (cell.family() == StoredType.Family.TEXT) {
      return fill(onlyIf(SparkSql.matches("@0", "[0-9]{1," + width + "}"), padded), cell.trimmed());
    }
    String largest = width < 19 ? "9".repeat(width) : String.valueOf(Long.MAX_VALUE);
    return cell.type().isNumber()
        ? fill(onlyIf("@0 between 0 and " + largest, padded), cell.as(PlainClass.INTEGER))
        : SparkSql.nothing(StoredType.VARCHAR);
  }

  /** Trims text as DuckDB does: every kind of space, but no tab. */
  static String trim(String text) {
    return "regexp_replace(" + text + ", " + SparkSql.literal("^\\p{Zs}+|\\p{Zs}+\\z") + ", '')";
  }

  /** Prints scientific notation with the fewest digits that give the number back, then zeros. */
  static String scientific(String number, StoredType type) {
    if (type.family() == StoredType.Family.DOUBLE) {
      return shortest(number, type, List.of(14, 15, 16));
    }
    return fill(
        "if(" + IS_CLOSE_CALL + ", @2, @1)",
        number,
        shortest(number, type, List.of(5, 6, 7, 8)),
        scientific("cast(" + number + " as double)", StoredType.DOUBLE));
  }

  private static String shortest(String number, StoredType type, List<Integer> decimals) {
    StringBuilder cases = new StringBuilder("case");
    for (int count : decimals) {
      String text = "format_string('%." + count + "e', @0)";
      cases.append(" when " + SparkSql.tryCast(text, type) + " = @0 then " + text);
    }
    return fill(cases + " end", number);
  }

  private static String printer(StoredType type) {
    return switch (type.family()) {
      case TEXT, TIME -> "@0";
      case BOOLEAN, SMALL_INTEGER, BIGINT -> "cast(@0 as string)";
      case DATE, TIMESTAMP -> "ltrim('+', cast(@0 as string))";
      case DECIMAL ->
          type.uniclass() instanceof Uniclass.Decimal digits && digits.scale() == digits.precision()
              ? "regexp_replace(try_cast(@0 as string), '^(-?)0', '$1')"
              : "try_cast(@0 as string)";
      case FLOAT, DOUBLE ->
          "if(abs(@0) < double('inf'), "
              + fill(SHORTEST, scientific("@0", type))
              + ", replace(lower(cast(@0 as string)), 'inity'))";
      case TIMESTAMP_NS ->
          "concat(cast("
              + SparkMoments.ofMicros("((@0 - pmod(@0, 1000000000)) div 1000)")
              + " as string), regexp_replace('.' || lpad(pmod(@0, 1000000000), 9, '0'),"
              + " '[.]?0*$', ''))";
      case TIMESTAMP_TZ, OTHER -> {
        if (!SparkTypes.of(type).equals("string") && !type.name().equals("HUGEINT")) {
          throw new RefusedExpression("Spark does not print " + type.name() + " as DuckDB does");
        }
        yield "cast(@0 as string)";
      }
    };
  }
}

package dev.annals.internal.sql.spark;

import static dev.annals.internal.sql.spark.SparkSql.fill;
import static dev.annals.internal.sql.spark.SparkSql.matches;
import static dev.annals.internal.sql.spark.SparkSql.onlyIf;
import static dev.annals.internal.sql.spark.SparkSql.tryCast;
import static dev.annals.internal.sql.spark.SparkTypes.isNumber;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import org.jspecify.annotations.Nullable;

/** Writes DuckDB's casts for Spark, whose own casts cut off fractions and accept other texts. */
final class SparkCasts {
  private static final String DATE = "([0-9]{1,4})([-/ ])([0-9]{1,2})\\2([0-9]{1,2})([ T].*)?";

  /** A template that strips the blanks around a number, and underscores between its digits. */
  private static final String BARE =
      "regexp_replace(@0, " + SparkSql.literal("^\\s+|\\s+\\z|(?<=[0-9])_(?=[0-9])") + ", '')";

  private SparkCasts() {}

  static String cast(SparkCell cell, StoredType to, boolean orNull) {
    if (to.equals(StoredType.VARCHAR)) {
      return SparkTexts.printed(cell);
    }
    if (isSafe(cell.type(), to)) {
      return SparkSql.cast(cell.value(), to);
    }
    StoredType from = cell.type().isFactor() ? StoredType.VARCHAR : cell.type();
    String template = to.name().startsWith("U") ? null : template(from, to);
    if (template == null) {
      throw SparkTranslator.lacks("a cast from " + cell.type().name() + " to " + to.name());
    }
    String failure =
        "raise_error(" + SparkSql.literal("a value cannot be cast to " + to.name()) + ")";
    return fill(
        orNull ? template : "coalesce(" + template + ", " + onlyIf("@0 is not null", failure) + ")",
        cell.value());
  }

  /** Returns whether a cast can never fail, and gives the same on Spark as on DuckDB. */
  private static boolean isSafe(StoredType from, StoredType to) {
    boolean number = isNumber(from) || from.equals(StoredType.BOOLEAN);
    return (from.equals(to) && !to.isFactor())
        || (number && (to.equals(StoredType.DOUBLE) || to.equals(StoredType.BOOLEAN)))
        || (from.uniclass() == PlainClass.INTEGER && to.name().matches("BIGINT|HUGEINT"))
        || (from.name().matches("DATE|TIMESTAMP") && to.name().matches("DATE|TIMESTAMP"));
  }

  private static @Nullable String template(StoredType from, StoredType to) {
    if (from.equals(StoredType.VARCHAR)) {
      return ofText(to);
    }
    if (from.equals(StoredType.TIMESTAMP) && to.equals(StoredType.TIME)) {
      return SparkMoments.clock("@0");
    }
    if (!isNumber(to) || !(isNumber(from) || from.equals(StoredType.BOOLEAN))) {
      return null;
    }
    if (from.uniclass() != PlainClass.NUMERIC || to.uniclass() == PlainClass.NUMERIC) {
      boolean rounds = from.family() == StoredType.Family.DECIMAL && isWhole(to);
      return tryCast(rounds ? "round(@0)" : "@0", to);
    }
    if (to.uniclass() instanceof Uniclass.Decimal digits) {
      String scaled =
          new SparkCell("round(@0 * 1e" + digits.scale() + ")", from).as(PlainClass.INTEGER);
      return tryCast("concat(" + scaled + ", 'e-" + digits.scale() + "')", to);
    }
    return tryCast(new SparkCell("rint(@0)", StoredType.DOUBLE).as(PlainClass.INTEGER), to);
  }

  private static @Nullable String ofText(StoredType to) {
    if (to.equals(StoredType.DATE)) {
      String padded = "regexp_replace(@0, " + SparkSql.literal(DATE) + ", '000$1-$3-$4')";
      String iso = "regexp_replace(" + padded + ", '^0*([0-9]{4})', '$1')";
      return fill(onlyIf(matches("@0", DATE), tryCast(iso, to)), "trim(@0)");
    }
    if (!isNumber(to)) {
      return null;
    }
    String number = matches("@0", StoredCell.NUMBER);
    if (!isWhole(to)) {
      String special = matches("@0", "(?i)[+-]?(inf|infinity|nan)");
      return fill(onlyIf(number + " or " + special, tryCast("@0", to)), BARE);
    }
    String whole =
        "case when "
            + matches("@0", "0[xX][0-9a-fA-F]{1,16}")
            + " then conv(substr(@0, 3), 16, 10) when "
            + number
            + " then @0 end";
    return tryCast("try_cast(" + fill(whole, BARE) + " as decimal(38,0))", to);
  }

  private static boolean isWhole(StoredType type) {
    return type.uniclass() == PlainClass.INTEGER || type.name().equals("HUGEINT");
  }
}

package dev.annals.internal.sql.spark;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;

/** A typed Spark expression, which converts to each class as {@code StoredCell} does on DuckDB. */
record SparkCell(String value, StoredType type) {
  static SparkCell text(String value) {
    return new SparkCell(value, StoredType.VARCHAR);
  }

  /** Returns the cell of a part's column that was read as {@link SparkTypes#inParquet} says. */
  static SparkCell stored(String column, StoredType type) {
    String template =
        switch (type.name()) {
          case "TIME" ->
              "if(@0 = 86400000000, '24:00:00', "
                  + SparkMoments.clock(SparkMoments.ofMicros("@0"))
                  + ")";
          case "UUID" ->
              "regexp_replace(lower(hex(@0)), '(.{8})(.{4})(.{4})(.{4})', '$1-$2-$3-$4-')";
          default -> "@0";
        };
    return new SparkCell(SparkSql.fill(template, SparkSql.name(column)), type);
  }

  String as(Uniclass uniclass) {
    return SparkSql.fill(new SparkCell("@0", type).convert(uniclass), value);
  }

  /** Returns shorter SQL than {@link #as}, for a column whose cells are all known to convert. */
  String castTo(Uniclass uniclass) {
    if (uniclass instanceof Uniclass.Code code) {
      return type.isNumber()
          ? "lpad(" + SparkSql.tryCast(value, StoredType.BIGINT) + ", " + code.width() + ", '0')"
          : value;
    }
    boolean isExact =
        uniclass.type().uniclass() == PlainClass.INTEGER
            ? type.isNumber()
            : uniclass == PlainClass.NUMERIC && type.uniclass() == PlainClass.INTEGER;
    return isExact ? SparkSql.tryCast(value, uniclass.type()) : as(uniclass);
  }

  /** Returns the condition that the cell is neither NULL nor blank. */
  String isPresent() {
    return family() == StoredType.Family.TEXT ? trimmed() + " <> ''" : value + " is not null";
  }

  StoredType.Family family() {
    return type.family();
  }

  /** Returns the cell's text without the blanks around it. */
  String trimmed() {
    return family() == StoredType.Family.TEXT || family() == StoredType.Family.OTHER
        ? SparkTexts.trim(as(PlainClass.CHARACTER))
        : as(PlainClass.CHARACTER);
  }

  private String convert(Uniclass uniclass) {
    if (uniclass instanceof Uniclass.Code code) {
      return SparkTexts.code(this, code.width());
    }
    if (type.equals(uniclass.type())) {
      return value;
    }
    if (uniclass instanceof PlainClass plain) {
      return asPlain(plain);
    }
    if (uniclass instanceof Uniclass.Factor) {
      return SparkTexts.character(this);
    }
    if (uniclass instanceof Uniclass.Counted counted) {
      return either(SparkEpochs.convert(this, counted), counted.base());
    }
    if (uniclass instanceof Uniclass.Decimal) {
      return SparkNumbers.sameDigits(this, uniclass.type());
    }
    if (uniclass instanceof Uniclass.Formatted format) {
      return either(
          SparkMoments.to(format.base(), StrptimePattern.parse(trimmed(), format.pattern())),
          format.base());
    }
    return SparkSql.nothing(uniclass.type());
  }

  private String either(String told, PlainClass base) {
    return "coalesce(" + told + ", " + as(base) + ")";
  }

  private String asPlain(PlainClass plain) {
    return switch (plain) {
      case LOGICAL -> SparkNumbers.logical(this);
      case INTEGER, INT64 -> SparkNumbers.integer(this);
      case INT8, INT16, INT32 -> SparkSql.tryCast(SparkNumbers.integer(this), plain.type());
      case NUMERIC, FLOAT64 -> SparkNumbers.numeric(this);
      case FLOAT32 -> SparkNumbers.float32(this);
      case CHARACTER -> SparkTexts.character(this);
      case DATE -> SparkMoments.to(PlainClass.DATE, SparkMoments.datetime(this));
      case DATETIME -> SparkMoments.datetime(this);
      case TIME -> SparkMoments.time(this);
    };
  }
}

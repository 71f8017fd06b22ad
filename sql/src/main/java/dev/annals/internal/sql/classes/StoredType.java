package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** The type of a column in a Parquet file, by DuckDB's name for it. */
public record StoredType(String name) {
  public static final StoredType BOOLEAN = new StoredType("BOOLEAN");
  public static final StoredType BIGINT = new StoredType("BIGINT");
  public static final StoredType DOUBLE = new StoredType("DOUBLE");
  public static final StoredType VARCHAR = new StoredType("VARCHAR");
  public static final StoredType BLOB = new StoredType("BLOB");
  public static final StoredType DATE = new StoredType("DATE");
  public static final StoredType TIMESTAMP = new StoredType("TIMESTAMP");
  public static final StoredType TIME = new StoredType("TIME");

  private static final Pattern DECIMAL_NAME = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");
  private static final int UBIGINT_DIGITS = 20;

  /** The types that convert by the same rules. */
  public enum Family {
    BOOLEAN,
    SMALL_INTEGER,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    TEXT,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NS,
    TIMESTAMP_TZ,
    TIME,
    OTHER
  }

  public Family family() {
    return switch (name) {
      case "BOOLEAN" -> Family.BOOLEAN;
      case "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT", "UINTEGER" ->
          Family.SMALL_INTEGER;
      case "BIGINT" -> Family.BIGINT;
      case "UBIGINT" -> Family.DECIMAL;
      case "FLOAT" -> Family.FLOAT;
      case "DOUBLE" -> Family.DOUBLE;
      case "VARCHAR" -> Family.TEXT;
      case "DATE" -> Family.DATE;
      case "TIMESTAMP" -> Family.TIMESTAMP;
      case "TIMESTAMP_NS" -> Family.TIMESTAMP_NS;
      case "TIMESTAMP WITH TIME ZONE" -> Family.TIMESTAMP_TZ;
      case "TIME" -> Family.TIME;
      default -> DECIMAL_NAME.matcher(name).matches() ? Family.DECIMAL : Family.OTHER;
    };
  }

  /** The class of a column of this type. */
  public Uniclass uniclass() {
    return switch (family()) {
      case BOOLEAN -> PlainClass.LOGICAL;
      case SMALL_INTEGER, BIGINT -> PlainClass.INTEGER;
      case FLOAT, DOUBLE -> PlainClass.NUMERIC;
      case DECIMAL -> decimal();
      case TEXT -> PlainClass.CHARACTER;
      case DATE -> PlainClass.DATE;
      case TIMESTAMP, TIMESTAMP_NS, TIMESTAMP_TZ -> PlainClass.DATETIME;
      case TIME -> PlainClass.TIME;
      case OTHER -> new Uniclass.Native(this);
    };
  }

  public boolean isNumber() {
    return switch (family()) {
      case SMALL_INTEGER, BIGINT, FLOAT, DOUBLE, DECIMAL -> true;
      default -> false;
    };
  }

  public boolean isFactor() {
    return name.matches("(?s)ENUM(\\(.*\\))?");
  }

  /** A NULL of this type. */
  public Field<Object> nothing() {
    return cast(expr("null"));
  }

  /** DuckDB's own cast, for values that are known to fit. */
  public Field<Object> cast(Field<?> value) {
    return expr("cast({0} as {1})", value, DSL.raw(name));
  }

  Field<Object> tryCast(Field<?> value) {
    return expr("try_cast({0} as {1})", value, DSL.raw(name));
  }

  private Uniclass decimal() {
    Matcher digits = DECIMAL_NAME.matcher(name);
    return digits.matches()
        ? new Uniclass.Decimal(Integer.parseInt(digits.group(1)), Integer.parseInt(digits.group(2)))
        : new Uniclass.Decimal(UBIGINT_DIGITS, 0);
  }
}

package dev.annals.internal.sql.spark;

import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.derive.RefusedExpression;
import java.util.Locale;

/**
 * Spark's type for each of DuckDB's. A time of day is text, as Spark has no such type by default.
 */
final class SparkTypes {
  private SparkTypes() {}

  /** Returns whether a type holds numbers. HUGEINT, which has no class, is DuckDB's for a sum. */
  static boolean isNumber(StoredType type) {
    return type.isNumber() || type.name().equals("HUGEINT");
  }

  /** Returns Spark's type for a value of a DuckDB type. */
  static String of(StoredType type) {
    String name = type.name();
    if (name.endsWith("[]")) {
      StoredType item = new StoredType(name.substring(0, name.length() - 2));
      if (of(item).equals(inParquet(item))) {
        return "array<" + of(item) + ">";
      }
    } else if (type.isFactor()) {
      return "string";
    }
    return switch (name) {
      case "BOOLEAN", "TINYINT", "SMALLINT", "BIGINT", "FLOAT", "DOUBLE", "DATE" -> lower(name);
      case "UTINYINT" -> "smallint";
      case "INTEGER", "USMALLINT" -> "int";
      case "UINTEGER", "TIMESTAMP_NS" -> "bigint";
      case "UBIGINT" -> "decimal(20,0)";
      case "HUGEINT" -> "decimal(38,0)";
      case "VARCHAR", "TIME", "UUID", "JSON" -> "string";
      case "TIMESTAMP" -> "timestamp_ntz";
      case "TIMESTAMP WITH TIME ZONE" -> "timestamp";
      case "BLOB" -> "binary";
      default -> {
        if (type.family() != StoredType.Family.DECIMAL) {
          throw new RefusedExpression("Spark has nothing like the type " + name);
        }
        yield lower(name);
      }
    };
  }

  /** Returns the type as which Spark can read a part's column from Parquet. */
  static String inParquet(StoredType type) {
    return switch (type.name()) {
      case "TIME" -> "bigint";
      case "UUID" -> "binary";
      default -> of(type);
    };
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}

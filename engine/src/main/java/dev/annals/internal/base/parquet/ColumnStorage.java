package dev.annals.internal.base.parquet;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.sql.classes.StoredType;
import org.duckdb.DuckDBColumnType;
import org.jooq.Field;

/**
 * How a column is stored in Parquet. Dates pass through their vectors as plain numbers, since the
 * driver's cost an object each.
 */
public enum ColumnStorage {
  TEXT("VARCHAR", DuckDBColumnType.VARCHAR, "{0}"),
  BOOLEAN("BOOLEAN", DuckDBColumnType.INTEGER, "cast({0} as boolean)"),
  BYTE("TINYINT", DuckDBColumnType.INTEGER, "cast({0} as tinyint)"),
  SHORT("SMALLINT", DuckDBColumnType.INTEGER, "cast({0} as smallint)"),
  INT("INTEGER", DuckDBColumnType.INTEGER, "{0}"),
  LONG("BIGINT", DuckDBColumnType.BIGINT, "{0}"),
  FLOAT("FLOAT", DuckDBColumnType.DOUBLE, "cast({0} as float)"),
  DOUBLE("DOUBLE", DuckDBColumnType.DOUBLE, "{0}"),
  DATE("DATE", DuckDBColumnType.INTEGER, "date '1970-01-01' + {0}"),
  TIMESTAMP("TIMESTAMP", DuckDBColumnType.BIGINT, "make_timestamp({0})"),
  TIME("TIME", DuckDBColumnType.BIGINT, "cast(make_timestamp({0}) as time)");

  private final String type;
  private final DuckDBColumnType vector;
  private final String fromVector;

  ColumnStorage(String type, DuckDBColumnType vector, String fromVector) {
    this.type = type;
    this.vector = vector;
    this.fromVector = fromVector;
  }

  public StoredType type() {
    return new StoredType(type);
  }

  public DuckDBColumnType vector() {
    return vector;
  }

  public Field<?> value(Field<?> vector) {
    return expr(fromVector, vector);
  }

  public boolean isMoment() {
    return this == DATE || this == TIMESTAMP || this == TIME;
  }
}

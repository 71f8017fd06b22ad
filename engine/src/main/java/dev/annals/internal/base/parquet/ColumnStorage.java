package dev.annals.internal.base.parquet;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.sql.classes.StoredType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.duckdb.DuckDBColumnType;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * How a decoded column is stored in Parquet. A date counts days from 1970, a timestamp microseconds
 * from then, and a time microseconds from midnight.
 */
public enum ColumnStorage {
  TEXT("VARCHAR", Type.BYTE_ARRAY, ConvertedType.UTF8, "{0}"),
  BOOLEAN("BOOLEAN", Type.BOOLEAN, null, "cast({0} as boolean)"),
  BYTE("TINYINT", Type.INT32, ConvertedType.INT_8, "cast({0} as tinyint)"),
  SHORT("SMALLINT", Type.INT32, ConvertedType.INT_16, "cast({0} as smallint)"),
  INT("INTEGER", Type.INT32, ConvertedType.INT_32, "cast({0} as integer)"),
  LONG("BIGINT", Type.INT64, ConvertedType.INT_64, "{0}"),
  FLOAT("FLOAT", Type.FLOAT, null, "cast({0} as float)"),
  DOUBLE("DOUBLE", Type.DOUBLE, null, "{0}"),
  DATE("DATE", Type.INT32, ConvertedType.DATE, "date '1970-01-01' + cast({0} as integer)"),
  TIMESTAMP("TIMESTAMP", Type.INT64, ConvertedType.TIMESTAMP_MICROS, "make_timestamp({0})"),
  TIME("TIME", Type.INT64, ConvertedType.TIME_MICROS, "cast(make_timestamp({0}) as time)");

  private final String type;
  private final Type physicalType;
  private final @Nullable ConvertedType annotation;
  private final String fromVector;

  ColumnStorage(
      String type, Type physicalType, @Nullable ConvertedType annotation, String fromVector) {
    this.type = type;
    this.physicalType = physicalType;
    this.annotation = annotation;
    this.fromVector = fromVector;
  }

  public StoredType type() {
    return new StoredType(type);
  }

  /**
   * The type of the vector that carries the cells to DuckDB. Its dates would cost an object each.
   */
  public DuckDBColumnType carrier() {
    return this == TEXT
        ? DuckDBColumnType.VARCHAR
        : isReal() ? DuckDBColumnType.DOUBLE : DuckDBColumnType.BIGINT;
  }

  /** The value in SQL, given that vector. */
  public Field<?> value(Field<?> vector) {
    return expr(fromVector, vector);
  }

  public boolean isMoment() {
    return this == DATE || this == TIMESTAMP || this == TIME;
  }

  public boolean isReal() {
    return this == FLOAT || this == DOUBLE;
  }

  Type physicalType() {
    return physicalType;
  }

  /** The bytes of one number in the plain encoding, or of one truth in the statistics. */
  int width() {
    return switch (physicalType) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      default -> Long.BYTES;
    };
  }

  SchemaElement schemaElement(String name) {
    SchemaElement element =
        new SchemaElement(name)
            .setType(physicalType)
            .setRepetition_type(FieldRepetitionType.OPTIONAL)
            .setConverted_type(annotation);
    TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
    return switch (this) {
      case TIMESTAMP ->
          element.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, micros)));
      case TIME -> element.setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
      default -> element;
    };
  }
}

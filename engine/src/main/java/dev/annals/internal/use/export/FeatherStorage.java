package dev.annals.internal.use.export;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.duckdb.DuckDBReadableVector;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** The Arrow type in which a column is written, and how its cells get there from DuckDB. */
enum FeatherStorage {
  LOGICAL,
  INT32,
  INT64,
  FLOAT,
  DOUBLE,
  DECIMAL,
  DATE,
  DATETIME,
  DATETIME_NANOS,
  DATETIME_UTC,
  TIME,
  /** The place of each cell among the levels, which are written once. */
  FACTOR,
  TEXT;

  private static final int DECIMAL_BITS = 128;
  private static final Uniclass.Decimal HUGE_INTEGER = new Uniclass.Decimal(38, 0);

  /** The storage that suits a column, unless some cell is a {@link #misfit}. */
  static FeatherStorage of(ExportColumn column) {
    StoredType type = column.type();
    return switch (type.family()) {
      case BOOLEAN -> LOGICAL;
      case SMALL_INTEGER -> INT32;
      // haven labels only R's own integers.
      case BIGINT -> column.labels().isEmpty() ? INT64 : INT32;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case DECIMAL -> DECIMAL;
      case DATE -> DATE;
      case TIMESTAMP -> DATETIME;
      case TIMESTAMP_NS -> DATETIME_NANOS;
      case TIMESTAMP_TZ -> DATETIME_UTC;
      case TIME -> TIME;
      case TEXT, OTHER ->
          type.isFactor() ? FACTOR : type.name().endsWith("HUGEINT") ? DECIMAL : TEXT;
    };
  }

  /** Whether a cell has no place in this storage. R's NA is -2^31. */
  Condition misfit(ExportColumn column) {
    return switch (this) {
      case INT32 -> DSL.condition("{0} not between -2147483647 and 2147483647", column.value());
      case DATE, DATETIME, DATETIME_NANOS, DATETIME_UTC ->
          DSL.condition("isinf({0})", column.value());
      case TIME -> DSL.condition("{0} = time '24:00:00'", column.value());
      default -> DSL.falseCondition();
    };
  }

  /** The storage that holds the misfits too. */
  FeatherStorage wider() {
    return this == INT32 ? INT64 : TEXT;
  }

  ArrowType arrowType(ExportColumn column) {
    return switch (this) {
      case LOGICAL -> MinorType.BIT.getType();
      case INT32, FACTOR -> MinorType.INT.getType();
      case INT64 -> MinorType.BIGINT.getType();
      case FLOAT -> MinorType.FLOAT4.getType();
      case DOUBLE -> MinorType.FLOAT8.getType();
      case DECIMAL ->
          new ArrowType.Decimal(decimal(column).precision(), decimal(column).scale(), DECIMAL_BITS);
      case DATE -> MinorType.DATEDAY.getType();
      case DATETIME -> MinorType.TIMESTAMPMICRO.getType();
      case DATETIME_NANOS -> MinorType.TIMESTAMPNANO.getType();
      case DATETIME_UTC -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
      case TIME -> MinorType.TIMEMICRO.getType();
      case TEXT -> MinorType.VARCHAR.getType();
    };
  }

  /** The column's value as {@link #copy} takes it. */
  Field<?> value(ExportColumn column) {
    Field<?> value = column.value();
    return switch (this) {
      case LOGICAL, FLOAT, DOUBLE -> value;
      case INT32, INT64 -> StoredType.BIGINT.cast(value);
      case DECIMAL -> decimal(column).type().cast(value);
      case DATE -> expr("{0} - date '1970-01-01'", value);
      case DATETIME, DATETIME_UTC, TIME -> expr("epoch_us({0})", value);
      case DATETIME_NANOS -> expr("epoch_ns({0})", value);
      case FACTOR -> expr("enum_code({0})::bigint", column.type().cast(value));
      case TEXT -> column.isText() ? StoredType.VARCHAR.cast(value) : column.text();
    };
  }

  /** Copies a cell that is not NULL. Returns the bytes that it takes beside its fixed width. */
  int copy(DuckDBReadableVector from, long row, FieldVector to, int place) {
    switch (this) {
      case LOGICAL -> ((BitVector) to).setSafe(place, from.getBoolean(row) ? 1 : 0);
      case INT32, FACTOR -> ((IntVector) to).setSafe(place, (int) from.getLong(row));
      case INT64 -> ((BigIntVector) to).setSafe(place, from.getLong(row));
      case FLOAT -> ((Float4Vector) to).setSafe(place, from.getFloat(row));
      case DOUBLE -> ((Float8Vector) to).setSafe(place, from.getDouble(row));
      case DECIMAL -> ((DecimalVector) to).setSafe(place, from.getBigDecimal(row));
      case DATE -> ((DateDayVector) to).setSafe(place, (int) from.getLong(row));
      case DATETIME, DATETIME_NANOS, DATETIME_UTC ->
          ((TimeStampVector) to).setSafe(place, from.getLong(row));
      case TIME -> ((TimeMicroVector) to).setSafe(place, from.getLong(row));
      case TEXT -> {
        byte[] text = Utf8Text.bytes(from.getString(row));
        ((VarCharVector) to).setSafe(place, text);
        return text.length;
      }
    }
    return 0;
  }

  private static Uniclass.Decimal decimal(ExportColumn column) {
    return column.type().uniclass() instanceof Uniclass.Decimal digits ? digits : HUGE_INTEGER;
  }
}

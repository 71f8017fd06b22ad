package dev.annals.internal.source.read.arrow;

import static dev.annals.internal.sql.NameComparison.fold;
import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * The SQL that gives an Arrow column its type. A cell reaches DuckDB as a 64-bit integer, a double
 * or text, and a nested one as JSON of those.
 */
final class ArrowSqlValues {
  private final String column;
  private int lambdas;

  private ArrowSqlValues(String column) {
    this.column = column;
  }

  /** How {@link ArrowCells} gives a field's cells: as they are stored, unless they need SQL. */
  static ColumnStorage storage(Field field) {
    ArrowType type = field.getType();
    return switch (type.getTypeID()) {
      case Null, Bool -> ColumnStorage.BOOLEAN;
      case Int -> storage((ArrowType.Int) type);
      case Duration -> ColumnStorage.LONG;
      case Date -> ColumnStorage.DATE;
      case Time -> ColumnStorage.TIME;
      case Timestamp -> ColumnStorage.TIMESTAMP;
      case FloatingPoint ->
          ((ArrowType.FloatingPoint) type).getPrecision() == FloatingPointPrecision.DOUBLE
              ? ColumnStorage.DOUBLE
              : ColumnStorage.FLOAT;
      default -> ColumnStorage.TEXT;
    };
  }

  private static ColumnStorage storage(ArrowType.Int type) {
    return switch (type.getBitWidth()) {
      case Byte.SIZE -> ColumnStorage.BYTE;
      case Short.SIZE -> ColumnStorage.SHORT;
      case Integer.SIZE -> ColumnStorage.INT;
      case Long.SIZE -> ColumnStorage.LONG;
      default -> throw ArrowMessages.damaged();
    };
  }

  /** Returns the column's value, given its vector. Refuses a type that cannot be kept. */
  static org.jooq.Field<?> of(Field field, org.jooq.Field<?> vector) {
    return new ArrowSqlValues(String.valueOf(field.getName()))
        .value(
            field,
            field.getChildren().isEmpty()
                ? vector
                : expr("cast(cast({0} as json) as {1})", vector, DSL.raw(carried(field))));
  }

  private static String carried(Field field) {
    List<Field> children = field.getChildren();
    if (field.getType() instanceof ArrowType.Struct) {
      return IntStream.range(0, children.size())
          .mapToObj(i -> "f" + i + " " + carried(children.get(i)))
          .collect(joining(", ", "struct(", ")"));
    }
    return children.isEmpty() ? storage(field).carrier().name() : carried(children.get(0)) + "[]";
  }

  private org.jooq.Field<?> value(Field field, org.jooq.Field<?> raw) {
    ArrowType type = field.getType();
    return switch (type.getTypeID()) {
      case Null, Bool -> StoredType.BOOLEAN.cast(raw);
      case Int -> integer((ArrowType.Int) type, raw);
      case FloatingPoint ->
          ((ArrowType.FloatingPoint) type).getPrecision() == FloatingPointPrecision.DOUBLE
              ? raw
              : expr("cast({0} as float)", raw);
      case Decimal -> decimal((ArrowType.Decimal) type, raw);
      case Utf8, LargeUtf8, Utf8View, Duration -> raw;
      case Binary, LargeBinary, BinaryView, FixedSizeBinary ->
          TableMetadata.extension(field).equals("arrow.uuid")
              ? expr("try_cast({0} as uuid)", raw)
              : expr("unhex({0})", raw);
      case Date -> ColumnStorage.DATE.value(raw);
      case Time -> ColumnStorage.TIME.value(raw);
      case Timestamp -> timestamp((ArrowType.Timestamp) type, raw);
      case List, LargeList, FixedSizeList -> list(field, raw);
      case Map -> expr("map_from_entries({0})", list(field, raw));
      case Struct -> struct(field, raw);
      default -> throw ArrowSchemaFields.unsupported(column, type.getTypeID().name());
    };
  }

  private static org.jooq.Field<?> integer(ArrowType.Int type, org.jooq.Field<?> raw) {
    String name = storage(type).type().name();

    return type.getIsSigned()
        ? new StoredType(name).cast(raw)
        : new StoredType("U" + name).cast(expr("cast({0} as hugeint) & 18446744073709551615", raw));
  }

  private org.jooq.Field<?> decimal(ArrowType.Decimal type, org.jooq.Field<?> raw) {
    long scale = Math.max(0, type.getScale());
    long digits = scale + Math.max(0, (long) type.getPrecision() - type.getScale());
    if (digits < 1 || digits > Uniclass.Decimal.MAX_PRECISION) {
      throw ArrowSchemaFields.unsupported(column, "of a decimal with " + digits + " digits");
    }
    return new Uniclass.Decimal((int) digits, (int) scale).type().cast(raw);
  }

  /** The first and last nanosecond are DuckDB's infinities, as they are in a Parquet file. */
  private static org.jooq.Field<?> timestamp(ArrowType.Timestamp type, org.jooq.Field<?> raw) {
    return type.getUnit() != TimeUnit.NANOSECOND
        ? ColumnStorage.TIMESTAMP.value(raw)
        : expr(
            "case when {0} = {1} then cast('infinity' as timestamp_ns) when {0} <= -{1} then"
                + " cast('-infinity' as timestamp_ns) else make_timestamp_ns({0}) end",
            raw, inline(Long.MAX_VALUE));
  }

  private org.jooq.Field<?> list(Field field, org.jooq.Field<?> raw) {
    org.jooq.Field<?> item = SqlFragments.column("item" + lambdas++);
    return expr(
        "list_transform({0}, lambda {1}: {2})", raw, item, value(field.getChildren().get(0), item));
  }

  private org.jooq.Field<?> struct(Field field, org.jooq.Field<?> raw) {
    List<QueryPart> members = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Field child : field.getChildren()) {
      String name = requireNonNullElse(child.getName(), "").replace('\0', '_');
      while (name.isEmpty() || !names.add(fold(name))) {
        name += "_" + (members.size() + 1);
      }
      org.jooq.Field<?> member =
          expr("struct_extract({0}, {1})", raw, inline("f" + members.size()));
      members.add(DSL.sql("{0} := {1}", DSL.name(name), value(child, member)));
    }
    if (members.isEmpty()) {
      throw ArrowSchemaFields.unsupported(column, "of a struct without fields");
    }
    return expr("case when {0} is not null then struct_pack({1}) end", raw, DSL.list(members));
  }
}

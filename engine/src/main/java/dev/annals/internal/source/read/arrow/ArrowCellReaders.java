package dev.annals.internal.source.read.arrow;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.io.ByteWords;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.rows.DateEncoding;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Makes the {@link ArrowCells} of one column's vectors, and checks each cell that is read. */
final class ArrowCellReaders {
  private static final long MILLIS_PER_DAY = 86_400_000;

  /** DuckDB's dates and timestamps reach some 290,000 years from 1970. */
  private static final long MOST_DAYS = 100_000_000;

  /** Gives the values of a field's dictionary. */
  @FunctionalInterface
  interface DictionarySource {
    ArrowCells of(Field encoded) throws IOException;
  }

  private final String column;
  private final DictionarySource dictionaries;
  private final Consumer<UserNotice> warn;
  private final TextDecoder utf8 = new TextDecoder(UTF_8);
  private boolean warned;

  ArrowCellReaders(String column, DictionarySource dictionaries, Consumer<UserNotice> warn) {
    this.column = column;
    this.dictionaries = dictionaries;
    this.warn = warn;
  }

  /** Returns the cells of a field whose {@link ArrowLayout#plain plain} form is in the vector. */
  ArrowCells of(Field field, FieldVector vector) throws IOException {
    ArrowCells present =
        field.getDictionary() == null ? present(field, vector) : decoded(field, vector);
    int count = vector.getValueCount();
    return index -> {
      Objects.checkIndex(index, count);
      return vector.isNull(index) ? null : present.at(index);
    };
  }

  private ArrowCells decoded(Field field, FieldVector codes) throws IOException {
    ArrowCells values = dictionaries.of(field);
    return index -> values.at(Math.toIntExact(((BaseIntVector) codes).getValueAsLong(index)));
  }

  private ArrowCells present(Field field, FieldVector vector) throws IOException {
    return switch (field.getType().getTypeID()) {
      case Null -> index -> null;
      case Bool -> index -> (long) ((BitVector) vector).get(index);
      case Int, Duration -> ((BaseIntVector) vector)::getValueAsLong;
      case FloatingPoint -> ((FloatingPointVector) vector)::getValueAsDouble;
      case Date, Time, Timestamp -> {
        LongUnaryOperator converted = moment(field.getType());
        yield index -> converted.applyAsLong(((BaseIntVector) vector).getValueAsLong(index));
      }
      case Decimal -> index -> decimal((ArrowType.Decimal) field.getType(), vector, index);
      case Utf8, LargeUtf8, Utf8View -> index -> checked(bytes(vector, index));
      case Binary, LargeBinary, BinaryView, FixedSizeBinary ->
          index -> HexFormat.of().formatHex(bytes(vector, index)).getBytes(UTF_8);
      case Struct -> struct(field, vector);
      default -> list(field, vector);
    };
  }

  /** Converts to days for a date, and else to microseconds, except a timestamp's nanoseconds. */
  private LongUnaryOperator moment(ArrowType type) {
    if (type instanceof ArrowType.Date date) {
      long perDay = date.getUnit() == DateUnit.DAY ? 1 : MILLIS_PER_DAY;
      return value -> within(floored(value, perDay, "day"), -MOST_DAYS, MOST_DAYS);
    }
    if (type instanceof ArrowType.Time time) {
      return value -> within(micros(value, time.getUnit()), 0, DateEncoding.DAY - 1);
    }
    TimeUnit unit = ((ArrowType.Timestamp) type).getUnit();
    long most = MOST_DAYS * DateEncoding.DAY;
    return unit == TimeUnit.NANOSECOND
        ? value -> value
        : value -> within(micros(value, unit), -most, most);
  }

  private long micros(long value, TimeUnit unit) {
    return switch (unit) {
      case SECOND -> java.util.concurrent.TimeUnit.SECONDS.toMicros(value);
      case MILLISECOND -> java.util.concurrent.TimeUnit.MILLISECONDS.toMicros(value);
      case MICROSECOND -> value;
      case NANOSECOND -> floored(value, 1000, "microsecond");
    };
  }

  private long floored(long value, long divisor, String unit) {
    if (value % divisor != 0 && !warned) {
      warned = true;
      warn.accept(
          warning(
              "time-rounded",
              column + " is kept to the " + unit + ", though some of its cells are finer"));
    }
    return Math.floorDiv(value, divisor);
  }

  private long within(long value, long least, long most) {
    if (value < least || value > most) {
      throw new UnreadableSource(
          "column " + column + " holds a date or a time that is out of range");
    }
    return value;
  }

  private static byte[] decimal(ArrowType.Decimal type, FieldVector vector, int index) {
    BigDecimal value =
        vector instanceof BaseIntVector digits
            ? BigDecimal.valueOf(digits.getValueAsLong(index), type.getScale())
            : (BigDecimal) vector.getObject(index);
    if (value.precision() > type.getPrecision()) {
      throw ArrowMessages.damaged();
    }
    return value.toPlainString().getBytes(UTF_8);
  }

  private static byte[] bytes(FieldVector vector, int index) {
    if (vector instanceof FixedSizeBinaryVector fixed) {
      ArrowCells.checkLength(fixed.getByteWidth());
      return fixed.get(index);
    }
    VariableWidthFieldVector varying = (VariableWidthFieldVector) vector;
    ArrowCells.checkLength(varying.getValueLength(index));
    return varying.get(index);
  }

  private byte[] checked(byte[] text) {

    if (!ByteWords.isAscii(text, 0, text.length)
        && !utf8.decode(text, 0, text.length).outcome().isWhole()) {
      throw new UnreadableSource(
          "column "
              + column
              + " holds text that is not UTF-8, as Arrow requires. Write the file again from"
              + " text in the right encoding");
    }
    return text;
  }

  private ArrowCells struct(Field field, FieldVector vector) throws IOException {
    List<ArrowCells> members = new ArrayList<>();
    for (FieldVector child : vector.getChildrenFromFields()) {
      members.add(of(field.getChildren().get(members.size()), child));
    }
    return index ->
        (ArrowCells.NestedCell)
            json -> {
              for (int i = 0; i < members.size(); i++) {
                json.append(i == 0 ? "{\"f" : ",\"f").append(i).append("\":");
                ArrowCells.appendJson(members.get(i).at(index), json);
              }
              json.append('}');
            };
  }

  private ArrowCells list(Field field, FieldVector vector) throws IOException {
    ArrowCells items = of(field.getChildren().get(0), vector.getChildrenFromFields().get(0));
    return index ->
        (ArrowCells.NestedCell)
            json -> {
              long start = offset(vector, index);
              long end = offset(vector, index + 1);
              json.append('[');
              for (long i = start; i < end; i++) {
                ArrowCells.appendJson(
                    items.at(Math.toIntExact(i)), json.append(i > start ? "," : ""));
              }
              json.append(']');
            };
  }

  private static long offset(FieldVector list, int index) {
    if (list instanceof FixedSizeListVector fixed) {
      return (long) fixed.getListSize() * index;
    }
    return list instanceof LargeListVector large
        ? large.getElementStartIndex(index)
        : ((ListVector) list).getElementStartIndex(index);
  }
}

package dev.annals.internal.source.read.arrow;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/**
 * How much of a batch some fields take up.
 *
 * @param views the fields whose number of further buffers each batch gives
 */
record ArrowLayout(int nodes, int buffers, int views) {
  static final ArrowLayout NONE = new ArrowLayout(0, 0, 0);

  /** Returns the layout of these fields and then one more, which must be {@link #plain}. */
  ArrowLayout and(Field field) {
    boolean isView =
        field.getType() instanceof ArrowType.Utf8View
            || field.getType() instanceof ArrowType.BinaryView;
    ArrowLayout sum =
        new ArrowLayout(
            nodes + 1,
            buffers + TypeLayout.getTypeBufferCount(field.getType()),
            views + (isView ? 1 : 0));
    for (Field child : field.getChildren()) {
      sum = sum.and(child);
    }
    return sum;
  }

  /**
   * Returns the simplest field with the same buffers: integers for times and codes, a list for a
   * map.
   */
  static Field plain(Field field) {
    if (field.getDictionary() != null) {
      return Field.nullable("codes", field.getDictionary().getIndexType());
    }
    List<Field> children = new ArrayList<>();
    for (Field child : field.getChildren()) {
      Field plain = plain(child);
      children.add(new Field("f" + children.size(), plain.getFieldType(), plain.getChildren()));
    }
    return new Field("cells", FieldType.nullable(plain(field.getType())), children);
  }

  /** Returns the field of the values in a field's dictionary. */
  static Field values(Field encoded) {
    return new Field(
        encoded.getName(), FieldType.nullable(encoded.getType()), encoded.getChildren());
  }

  private static ArrowType plain(ArrowType type) {
    if (type instanceof ArrowType.Date date) {
      return new ArrowType.Int(date.getUnit() == DateUnit.DAY ? Integer.SIZE : Long.SIZE, true);
    }
    if (type instanceof ArrowType.Time time) {
      return new ArrowType.Int(time.getBitWidth(), true);
    }
    if (type instanceof ArrowType.Decimal decimal && decimal.getBitWidth() <= Long.SIZE) {
      return new ArrowType.Int(decimal.getBitWidth(), true);
    }
    return switch (type.getTypeID()) {
      case Timestamp, Duration -> new ArrowType.Int(Long.SIZE, true);
      case Map -> ArrowType.List.INSTANCE;
      default -> type;
    };
  }
}

package dev.annals.internal.source.read.arrow;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reads the fields of an Arrow schema. Arrow's own Schema class would first start a JSON library.
 */
final class ArrowSchemaFields {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_FIELDS = 120_000;

  private int count;

  private ArrowSchemaFields() {}

  static List<Field> of(Schema schema) {
    ArrowSchemaFields limits = new ArrowSchemaFields();
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < schema.fieldsLength(); i++) {
      limits.check(schema.fields(i), schema.fields(i), 1);
      fields.add(Field.convertField(schema.fields(i)));
    }
    return fields;
  }

  /** Reads the schema that Arrow leaves in a Parquet footer: a message in Base64. */
  static List<Field> ofFooterEntry(String encoded) {
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getMimeDecoder().decode(encoded)).order(ByteOrder.LITTLE_ENDIAN);
    bytes.position(bytes.getInt(0) == -1 ? Long.BYTES : Integer.BYTES);
    return of((Schema) Message.getRootAsMessage(bytes).header(new Schema()));
  }

  static UnreadableSource unsupported(@Nullable String column, String type) {
    return new UnreadableSource(
        "column "
            + column
            + " has the Arrow type "
            + type
            + ", which Annals does not read. Write the file again without it");
  }

  private void check(
      org.apache.arrow.flatbuf.Field column, org.apache.arrow.flatbuf.Field field, int depth) {
    if (depth > MAX_DEPTH || ++count > MAX_FIELDS) {
      throw new UnreadableSource(
          "it has more than the "
              + Phrases.count(MAX_FIELDS, "field")
              + ", nested at most "
              + MAX_DEPTH
              + " deep, that Annals reads");
    }
    if (field.typeType() == Type.Union) {
      throw unsupported(column.name(), "Union");
    }
    for (int i = 0; i < field.childrenLength(); i++) {
      check(column, field.children(i), depth + 1);
    }
  }
}

package dev.annals.internal.use.export;

import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.StoredType;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column on its way into a file.
 *
 * @param value its value in a row of its dataset
 */
record Column(
    String name, Field<?> value, StoredType type, @Nullable String label, ValueLabels labels) {

  /** The same column, read from elsewhere. */
  Column from(Field<?> elsewhere) {
    return new Column(name, elsewhere, type, label, labels);
  }

  /** The same column with these texts as its values. */
  Column asText(Field<?> text) {
    return new Column(name, text, StoredType.VARCHAR, label, ValueLabels.NONE);
  }

  Cell cell() {
    return new Cell(value, type);
  }

  /** Its value as text, with every digit, and a whole double without ".0". */
  Field<?> text() {
    return cell().as(Plain.CHARACTER);
  }

  /** Whether it is text or a factor. */
  boolean isText() {
    return type.equals(StoredType.VARCHAR) || type.isFactor();
  }
}

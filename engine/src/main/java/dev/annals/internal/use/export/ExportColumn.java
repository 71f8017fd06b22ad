package dev.annals.internal.use.export;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import java.util.Objects;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column of an export.
 *
 * @param value its value in a row of its dataset
 */
record ExportColumn(
    String name,
    Field<?> value,
    StoredType type,
    @Nullable String label,
    ExportValueLabels labels) {

  /** The same column, with its values read from another expression. */
  ExportColumn from(Field<?> elsewhere) {
    return new ExportColumn(name, elsewhere, type, label, labels);
  }

  /** The same column with these texts as its values. */
  ExportColumn asText(Field<?> text) {
    return new ExportColumn(name, text, StoredType.VARCHAR, label, ExportValueLabels.NONE);
  }

  /** Its label or, if it has none and is written under another name, its own name. */
  String labelAs(String writtenName) {
    return Objects.requireNonNullElse(label, writtenName.equals(name) ? "" : name);
  }

  StoredCell cell() {
    return new StoredCell(value, type);
  }

  /** Its value as text, with every digit, and a whole double without ".0". */
  Field<?> text() {
    return cell().as(PlainClass.CHARACTER);
  }

  /** Whether it is text or a factor. */
  boolean isText() {
    return type.equals(StoredType.VARCHAR) || type.isFactor();
  }
}

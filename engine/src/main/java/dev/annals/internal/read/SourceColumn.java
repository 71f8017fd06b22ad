package dev.annals.internal.read;

import dev.annals.internal.sql.classes.Spelling;
import dev.annals.internal.sql.classes.StoredType;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source.
 *
 * @param name as in the file, where it may be empty or repeated
 * @param value its value in a row of a slice
 * @param spelling how a text file wrote its values
 */
public record SourceColumn(
    String name,
    StoredType type,
    @Nullable String label,
    Field<?> value,
    @Nullable Spelling spelling) {

  public SourceColumn(String name, StoredType type, @Nullable String label, Field<?> value) {
    this(name, type, label, value, null);
  }
}

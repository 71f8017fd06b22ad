package dev.annals.internal.sql.dictionary;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import org.jspecify.annotations.Nullable;

/**
 * A column of a part.
 *
 * @param empty whether every cell is NULL
 */
public record PartColumn(
    String name,
    StoredType type,
    @Nullable String label,
    boolean empty,
    Codes codes,
    @Nullable Intent intent) {

  public PartColumn(String name, StoredType type, @Nullable String label, boolean empty) {
    this(name, type, label, empty, Codes.NONE, null);
  }

  /** The class that it was read as. */
  public Uniclass uniclass() {
    return intent == null ? type.uniclass() : intent.uniclass();
  }

  public Cell cell() {
    return new Cell(Sql.column(name), type);
  }
}

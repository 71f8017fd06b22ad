package dev.annals.internal.sql.dictionary;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredCell;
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
    SourceCodes codes,
    @Nullable ReadAsClass intent) {

  public PartColumn(String name, StoredType type, @Nullable String label, boolean empty) {
    this(name, type, label, empty, SourceCodes.NONE, null);
  }

  /** The class that it was read as. */
  public Uniclass uniclass() {
    return intent == null ? type.uniclass() : intent.uniclass();
  }

  public StoredCell cell() {
    return new StoredCell(SqlFragments.column(name), type);
  }
}

package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.parquet.ColumnStorage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A variable of a file.
 *
 * @param label empty for none
 * @param offset where it starts in a row
 * @param own how its cells are stored if they are not dates or times
 * @param dateEncoding what its display format says that its numbers are
 */
public record RowColumn(
    String name,
    String label,
    int offset,
    int width,
    ColumnStorage own,
    @Nullable DateEncoding dateEncoding,
    CodeList codes) {

  /** The ways to store the column, best first. The last holds every value. */
  List<ColumnStorage> storages() {
    return dateEncoding == null || own == ColumnStorage.TEXT
        ? List.of(own)
        : Stream.concat(dateEncoding.storages().stream(), Stream.of(own)).toList();
  }
}

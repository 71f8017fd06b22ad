package dev.annals.internal.store.convert;

import static java.util.Comparator.comparing;

import dev.annals.internal.base.io.NaturalOrder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.base.parquet.LongRows;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.PartFile;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.jooq.Table;

/**
 * One source whole, as a Parquet file with its own columns and {@code source_file}.
 *
 * @param sourceFile the value that its column {@code source_file} has
 * @param read its columns as the reader gave them; empty unless it was read in this run
 * @param warnings those of {@code origin}, with their kinds and marks; likewise
 */
record SourcePiece(
    SourceRecord origin,
    Path file,
    String sourceFile,
    List<SourceColumn> read,
    List<UserNotice> warnings) {

  /**
   * The order of a part's rows: chunks and periods by name, and the deliveries of each as they were
   * added.
   */
  static final Comparator<SourcePiece> ROW_ORDER =
      comparing((SourcePiece piece) -> piece.origin().delivery(), NaturalOrder.NAMES)
          .thenComparing(piece -> piece.origin().added());

  SourcePiece(SourceRecord origin, Path file, String sourceFile) {
    this(origin, file, sourceFile, List.of(), List.of());
  }

  SourcePiece as(SourceRecord other) {
    return new SourcePiece(other, file, sourceFile, read, warnings);
  }

  List<PartColumn> columns() {
    return origin.columns().stream().map(PartProvenance.Column::described).toList();
  }

  Part asPart() {
    return new Part(
        null, PartFile.ofStore(file.toString()), origin.id(), origin.rows(), columns(), List.of());
  }

  Table<?> rows() {
    return SqlFragments.parquet(file.toString());
  }

  /** Estimates the bytes of the piece's cells in memory. */
  long weight() {
    return origin.rows() * origin.columns().size() * Long.BYTES;
  }

  /** Returns the piece's rows as a slice, to be written again. */
  RowSlice slice() {
    RowSlice whole = RowSlice.whole(rows(), weight(), usualGroupRows());
    return isWide() ? whole.serial() : whole;
  }

  /** Whether the piece, with {@code source_file}, has too many columns to write at once. */
  boolean isWide() {
    return ColumnBands.areNeeded(origin.columns().size() + 1);
  }

  /** Returns the rows of a row group, when the piece is written again from this Parquet file. */
  int groupRows(Path from) throws IOException {
    return LongRows.groupRows(
        usualGroupRows(), origin.columns().size(), ParquetFooter.read(from).bytesPerRow());
  }

  private int usualGroupRows() {
    return ParquetWriter.groupRows(
        origin.columns().size(), origin.bytes() / Math.max(1, origin.rows()));
  }
}

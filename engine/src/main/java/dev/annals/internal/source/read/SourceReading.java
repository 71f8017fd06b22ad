package dev.annals.internal.source.read;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.vector.SliceDecoder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * An open source: its columns, and its rows for SQL and perhaps from a decoder.
 *
 * <p>At first its types are a guess from the header or the first rows, and a slice fails on any
 * cell that the guess would change. A decoder's guess is then {@link #revise revised}. Any other
 * source is {@link #survey() surveyed}, and converted again.
 */
public interface SourceReading extends AutoCloseable {
  List<SourceColumn> columns();

  /** The source's rows in order, in one or more slices that can be converted side by side. */
  List<RowSlice> slices() throws IOException;

  /**
   * The decoder that the columns' {@link SourceColumn#decodedAt} refers to, as the guess is now.
   */
  default Optional<SliceDecoder> decoder() throws IOException {
    return Optional.empty();
  }

  /**
   * Revises the guess for these of the decoder's columns, which did not fit in a slice or first
   * appeared there. The slices stay the same. Returns false if only a survey can help.
   */
  default boolean revise(int slice, Set<Integer> columns) throws IOException {
    return false;
  }

  /** The number of rows that the file says it has, if it says. */
  OptionalLong rows();

  /** What the user should know about how the source was read. */
  List<UserNotice> warnings();

  /**
   * Looks at every cell, unless it has already, and settles the columns.
   *
   * @throws UnreadableSource with the place and the cause, if the file cannot be read
   */
  void survey() throws IOException;

  /**
   * Called when DuckDB has failed on a slice. Afterwards the slices may be tried once more.
   *
   * @throws UnreadableSource if the file is at fault
   */
  default void recover(DatabaseException refusal) throws IOException {
    survey();
  }

  /** What the rules need to type the source, if the reader leaves all its cells as text. */
  default CellOrigin origin() {
    return CellOrigin.TYPED;
  }

  /** Refuses a file that gave another number of rows than it says it has. */
  default void checkRows(long found) {
    if (rows().orElse(found) != found) {
      throw UnreadableSource.damaged(
          "it says that it has "
              + Phrases.count(rows().orElse(found), "row")
              + ", but "
              + Phrases.number(found)
              + " were found");
    }
  }

  @Override
  void close() throws IOException;
}

package dev.annals.internal.source.read;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/**
 * An open source, as SQL.
 *
 * <p>At first its types are a guess from the header or the first rows, and its slices fail on any
 * cell that the guess would change. Most files are so converted in one pass. The others are {@link
 * #survey() surveyed}, and converted again.
 */
public interface SourceReading extends AutoCloseable {
  List<SourceColumn> columns();

  /** The source's rows in order, in one or more slices that can be converted side by side. */
  List<RowSlice> slices() throws IOException;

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

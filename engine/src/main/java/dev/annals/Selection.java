package dev.annals;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Record;

/** Some columns and rows of a register. Immutable and lazy. Not for clients to implement. */
public interface Selection {
  /** Only the years from {@code first} to {@code last}. Other years' files are not opened. */
  Selection years(int first, int last);

  /** Only these years, written as {@code 2018-2020} or {@code 2015, 2020-}. */
  Selection years(String which);

  /** Only the rows that meet a condition in DuckDB's SQL, which is run as it is written. */
  Selection where(String sql);

  /** Only the rows that meet a condition on the fields of {@link Register#table()}. */
  Selection where(Condition condition);

  long count();

  /** The rows, read as they are consumed. Close the stream if you do not read it to its end. */
  Stream<Record> stream();

  /**
   * Writes the rows to a {@code .parquet}, {@code .csv} or {@code .duckdb} file or, if the path has
   * no extension, to a folder with a Parquet file for each year.
   */
  Exported export(Path path, boolean overwrite);

  /** What an export wrote. */
  interface Exported {
    long rows();

    /** The invalid cells of its columns and years, which are missing in it. */
    long invalidCells();
  }
}

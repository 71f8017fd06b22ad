package dev.annals;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Record;

/** Some columns and rows of a register. Immutable and lazy. Not for clients to implement. */
public interface Selection {
  /**
   * Only the years from {@code first} to {@code last}, and so no undated row. Other years' files
   * are not opened.
   *
   * @throws IllegalArgumentException if the first is after the last
   */
  Selection years(int first, int last);

  /**
   * Only these years, written as {@code 2018-2020}, {@code 2015, 2020-} or {@code 2023, undated}.
   */
  Selection years(String which);

  /**
   * Only the rows whose key is in a cohort, in their order. Text meets a number as the number that
   * it spells. Classes that cannot match are refused when the rows are asked for.
   */
  Selection in(Cohort cohort);

  /**
   * Only the rows that meet a condition in DuckDB's SQL, which is run as it is written. It may name
   * the store's other registers and its defined tables.
   */
  Selection where(String sql);

  /** Only the rows that meet a condition on the fields of {@link Register#table()}. */
  Selection where(Condition condition);

  /**
   * Only the rows that fail a declared check: {@code key}, a rule by its name, or a link by its
   * variable. {@code link} means any link, and {@code PNR:bef.PNR} one of a variable's several.
   */
  Selection failing(String check);

  long count();

  /** The rows, read as they are consumed. Close the stream if you do not read it to its end. */
  Stream<Record> stream();

  /** As {@link #export(Path, ExportOptions)}, with the default options, which replace nothing. */
  default Exported export(Path path) {
    return export(path, ExportOptions.defaults());
  }

  /** As {@link #export(Path, ExportOptions)}, with no other option. */
  default Exported export(Path path, boolean overwrite) {
    return export(path, ExportOptions.defaults().withOverwrite(overwrite));
  }

  /**
   * Writes the rows to a file with the extension of an {@link OutputFormat} or {@code .duckdb} or,
   * if the path has no extension, to a folder with a Parquet file for each year. What the format
   * cannot hold is refused with an {@link AnnalsException}, or named in {@link
   * Exported#warnings()}.
   */
  Exported export(Path path, ExportOptions options);

  /** What an export wrote. */
  interface Exported {
    long rows();

    /** In the order of their rows. */
    List<Path> files();

    /** The labels and the like that the format has no place for. */
    List<String> notes();

    /** The names and values that are not in the files as they are in the register. */
    List<String> warnings();

    /** The notes and warnings as data. */
    List<Notice> notices();

    /**
     * How many invalid cells the exported columns and years have. They are written as missing,
     * except by {@link ExportOptions#withInvalid}.
     */
    long invalidCells();
  }
}

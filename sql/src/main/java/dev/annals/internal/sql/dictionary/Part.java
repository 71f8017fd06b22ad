package dev.annals.internal.sql.dictionary;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One register-year, as the dictionary sees it.
 *
 * @param id changes whenever its rows or columns do
 * @param columns its columns, without {@code source_file}
 * @param runs the sources of its rows, in row order; empty for a file that Annals did not write
 */
public record Part(
    @Nullable Integer year,
    PartFile file,
    String id,
    long rows,
    List<PartColumn> columns,
    List<Run> runs) {
  public static final String YEAR = "year";
  public static final String PERIOD = "period";
  public static final String SOURCE_FILE = "source_file";

  /** Oldest first, and the undated part last. */
  public static final Comparator<@Nullable Integer> YEAR_ORDER =
      Comparator.nullsLast(Comparator.<Integer>naturalOrder());

  /** The consecutive rows that came from one source. */
  public record Run(String sourceFile, @Nullable String period, long rows) {}

  /** The file names of its sources, each once. */
  public List<String> sourceNames() {
    Stream<String> paths =
        runs.isEmpty() ? Stream.of(file.path()) : runs.stream().map(Run::sourceFile);
    return paths.map(path -> path.replaceFirst(".*[/\\\\]", "")).distinct().toList();
  }

  /** Whether a column of its own has the name under which DuckDB numbers a file's rows. */
  public boolean hidesRowNumber() {
    return columns.stream().anyMatch(column -> column.name().equalsIgnoreCase("file_row_number"));
  }

  public boolean hasPeriods() {
    return runs.stream().anyMatch(run -> run.period() != null);
  }
}

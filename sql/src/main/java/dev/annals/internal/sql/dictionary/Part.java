package dev.annals.internal.sql.dictionary;

import java.util.Comparator;
import java.util.List;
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

  public boolean hasPeriods() {
    return runs.stream().anyMatch(run -> run.period() != null);
  }

  /** The year as a message names it. */
  public String yearText() {
    return year == null ? "no year" : year.toString();
  }
}

package dev.annals.internal.source.read.text;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.SpellingMask;
import dev.annals.internal.sql.classes.StoredCell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Finds the spellings that all the cells of each column have. */
final class Spellings {
  private static final int SAMPLE_ROWS = 2000;
  private static final int SAMPLE_CELLS = 20_000;

  /** Null while a column has shown no value. */
  private final List<@Nullable Set<CellSpelling>> shared;

  private final Set<CellSpelling> candidates;
  private final NearMiss[] nearMisses;
  private final BitSet unusual = new BitSet();
  private final BitSet padded = new BitSet();

  Spellings(int width, Set<CellSpelling> candidates) {
    this.shared = new ArrayList<>(Collections.nCopies(width, null));
    this.candidates = candidates;
    this.nearMisses = Stream.generate(NearMiss::new).limit(width).toArray(NearMiss[]::new);
  }

  /** The spellings of a column, or nothing if it has no values. */
  Optional<Set<CellSpelling>> of(int column) {
    return Optional.ofNullable(shared.get(column));
  }

  /** Why a column that has no spelling is text, if a user might expect otherwise. */
  Optional<String> surprise(int column) {
    return nearMisses[column].explain();
  }

  /** Whether a column's first cells are all written in the plainest way. */
  boolean looksPlain(int column) {
    return !unusual.get(column);
  }

  /** Whether any of a column's first cells has blanks around it. */
  boolean looksPadded(int column) {
    return padded.get(column);
  }

  /** Rules out what the first rows rule out. What is left may still be wrong. */
  void sample(RecordSplitter rows, TextLayout layout, ReadSettings settings) throws IOException {
    List<String> na = settings.missingCells();
    int limit = Math.min(SAMPLE_ROWS, SAMPLE_CELLS / shared.size() + 1);
    for (int sampled = 0; sampled < limit && rows.next(); sampled++) {
      if (rows.isEmpty()) {
        continue;
      }
      layout.check(rows);

      for (int column = 0; column < shared.size(); column++) {
        String cell = layout.cell(rows, column);
        String text = RecordSplitter.unquoted(cell);
        if (!text.isEmpty() && !na.contains(cell) && !na.contains(text)) {
          see(column, text, rows.line());
        } else if (!settings.quotedNa() && na.contains(text) && !na.contains(cell)) {
          nearMisses[column].seeQuotedNa();
        }
      }
    }
  }

  /** Tests every cell of the columns that are not already known to be text, in one scan. */
  void survey(DuckDbSession session, Table<?> rows) {
    List<Integer> open =
        IntStream.range(0, shared.size())
            .filter(i -> of(i).map(set -> !set.isEmpty()).orElse(true))
            .boxed()
            .toList();
    if (open.isEmpty()) {
      session.execute("select count(columns(*)) from {0}", rows);
      return;
    }
    ColumnBands.of(open).forEach(band -> survey(session, rows, band));
  }

  private void survey(DuckDbSession session, Table<?> rows, List<Integer> open) {
    Set<CellSpelling> possible = EnumSet.noneOf(CellSpelling.class);
    open.forEach(i -> possible.addAll(of(i).orElse(candidates)));
    Field<Object> cell = SqlFragments.column("cell");
    QueryPart query =
        DSL.sql(
            "select i, bit_and({0}) from (select unnest({1}) as i, unnest({2}) as cell from {3})"
                + " where {4} group by i",
            SpellingMask.of(cell, possible),
            SqlFragments.list(open.stream().map(DSL::inline).toList()),
            SqlFragments.list(open.stream().map(RowSlice::column).toList()),
            rows,
            StoredCell.text(cell).isPresent());
    for (int[] found : session.list(query, row -> new int[] {row.getInt(1), row.getInt(2)})) {
      boolean lookedTyped = of(found[0]).isPresent();
      narrow(found[0]).retainAll(SpellingMask.spellings(found[1]));
      if (lookedTyped && narrow(found[0]).isEmpty()) {
        nearMisses[found[0]].ruledOutLater();
      }
    }
  }

  private void see(int column, String text, long line) {
    String value = withoutBlanks(text);
    unusual.set(column, unusual.get(column) || !CellSpelling.looksPlain(text));
    padded.set(column, padded.get(column) || value.length() < text.length());
    if (!value.isEmpty()) {
      narrow(column).removeIf(spelling -> !spelling.resembles(value));
      nearMisses[column].see(value, line);
    }
  }

  private Set<CellSpelling> narrow(int column) {
    Set<CellSpelling> spellings = of(column).orElseGet(() -> EnumSet.copyOf(candidates));
    shared.set(column, spellings);
    return spellings;
  }

  /** As DuckDB trims: the space separators, and not tabs. */
  private static String withoutBlanks(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && Character.getType(text.charAt(start)) == Character.SPACE_SEPARATOR) {
      start++;
    }
    while (end > start && Character.getType(text.charAt(end - 1)) == Character.SPACE_SEPARATOR) {
      end--;
    }
    return text.substring(start, end);
  }
}

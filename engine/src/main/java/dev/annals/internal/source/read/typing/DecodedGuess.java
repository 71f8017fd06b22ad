package dev.annals.internal.source.read.typing;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.sql.classes.CellSpelling;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has a source's decoder read the columns as the safe rules guess them, and revises the guess where
 * a late cell does not fit. That takes a survey of only the slice and the columns concerned.
 */
final class DecodedGuess {
  private final CellOrigin origin;
  private final List<TypedColumn> columns;
  private final TypingRules rules;
  private final ColumnScanner scanner;

  /** The matchers that a column's late cells have left. Its first rows are kept for a survey. */
  private final Map<TypedColumn, List<CellMatcher>> narrowed = new HashMap<>();

  private CellOrigin.@Nullable DecodedRows rows;

  DecodedGuess(
      CellOrigin origin, List<TypedColumn> columns, TypingRules rules, ColumnScanner scanner) {
    this.origin = origin;
    this.columns = columns;
    this.rules = rules;
    this.scanner = scanner;
  }

  /** The decoded rows, if the source has a decoder and it has been started. */
  Optional<CellOrigin.DecodedRows> rows() {
    return Optional.ofNullable(rows);
  }

  void start() throws IOException {
    CellOrigin.Expected expected = new CellOrigin.Expected(new HashMap<>(), new HashSet<>());
    for (TypedColumn column : columns) {
      CellSpelling spelling = column.spelling();
      if (column.declaredSpelling != null) {
        expected.spellings().put(column.index, column.declaredSpelling);
      } else if (column.bareCell != null && requireNonNull(column.sample).suitsDecoder(spelling)) {
        if (spelling != null) {
          expected.spellings().put(column.index, spelling);
        } else if (column.verdict == null) {
          expected.empty().add(column.index);
        }
      }
    }
    CellOrigin.DecodedRows started = origin.decode(expected).orElse(null);
    for (TypedColumn column : columns) {
      column.decoded =
          started == null
              ? ColumnStorage.TEXT
              : started.decoder().storages().get(column.raw.decodedAt());
    }
    rows = started;
  }

  /** Returns false if only a survey of all the rows can settle these of the decoder's columns. */
  boolean revise(int slice, Set<Integer> misfits) throws IOException {
    List<TypedColumn> late =
        columns.stream().filter(column -> misfits.contains(column.raw.decodedAt())).toList();
    Optional<CellOrigin.DecodedRows> texts = origin.decode(CellOrigin.Expected.TEXT);
    if (texts.isEmpty() || late.stream().anyMatch(column -> column.bareCell == null)) {
      return false;
    }
    Map<TypedColumn, MatchResults> found;
    try {
      found = scanner.scan(late, this::open, texts.get().slices().get(slice));
    } catch (DatabaseException fault) {
      if (fault.isLack()) {
        throw fault;
      }
      return false;
    }
    for (Map.Entry<TypedColumn, MatchResults> entry : found.entrySet()) {
      TypedColumn column = entry.getKey();
      CellSpelling before = column.spelling();
      narrow(column, entry.getValue());
      if (column.isInDoubt() || isOnlyRespelled(before, column.spelling())) {
        return false;
      }
    }
    start();
    return true;
  }

  /**
   * Slices are decoded again only for another type. So with another decimal mark, say, their cells
   * would never be checked against it.
   */
  private static boolean isOnlyRespelled(
      @Nullable CellSpelling before, @Nullable CellSpelling after) {
    return before != null
        && after != null
        && before != after
        && before.uniclass() == after.uniclass();
  }

  private List<CellMatcher> open(TypedColumn column) {
    return narrowed.getOrDefault(column, requireNonNull(column.firstRows).passed());
  }

  /** Cells that rule nothing out are of the column's type, but spelled in a way that needs SQL. */
  private void narrow(TypedColumn column, MatchResults found) {
    TypingRules.Verdict before = column.verdict;
    if (found.present() > 0) {
      narrowed.put(column, found.passed());
      column.verdict = rules.decide(found);
    }
    if (Objects.equals(column.verdict, before)) {
      requireNonNull(column.sample).seeIrregular();
    }
  }
}

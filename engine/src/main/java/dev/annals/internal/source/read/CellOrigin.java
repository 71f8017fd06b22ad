package dev.annals.internal.source.read;

import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Field;

/** What a reader that leaves its cells as text can tell the rules that type them. */
public interface CellOrigin {
  /** The origin of the text columns of a typed format, of which nothing more is known. */
  CellOrigin TYPED = new CellOrigin() {};

  /** Receives cells as text, each with its column from 0 and its line from 1. */
  @FunctionalInterface
  interface CellVisitor {
    void visit(int column, String cell, long line);
  }

  /**
   * What the first rows lead one to expect of the columns. Any others are text.
   *
   * @param empty those that have had no value
   */
  record Expected(Map<Integer, CellSpelling> spellings, Set<Integer> empty) {
    public static final Expected TEXT = new Expected(Map.of(), Set.of());
  }

  /**
   * The source's rows from a decoder, whose slices fail on any cell that it is not sure of. A
   * column whose spelling it does not know stays text.
   */
  record DecodedRows(SliceDecoder decoder, List<RowSlice> slices) {}

  /**
   * Visits the cells of the first {@code rows} rows, except those that the reader makes missing.
   */
  default void visitFirstCells(int rows, CellVisitor visitor) throws IOException {}

  /** Starts a decoder that expects this of the columns, if the source has one. */
  default Optional<DecodedRows> decode(Expected expected) throws IOException {
    return Optional.empty();
  }

  /** A column's cell, if the reader has left every missing one NULL or blank. */
  default Optional<Field<?>> bareCell(int column) {
    return Optional.empty();
  }

  /** The delimiter, which says which decimal marks are likely. */
  default char delimiter() {
    return ',';
  }

  /** Whether quotes have kept some cells that look missing as text. */
  default boolean hasQuotes() {
    return false;
  }

  /** The class of a column whose cells the source has all given one type. */
  default Optional<PlainClass> ownClass(int column) {
    return Optional.empty();
  }

  /** The class that the source's layout gives a column. A cell that does not fit it is invalid. */
  default Optional<Uniclass> declaredClass(int column) {
    return Optional.empty();
  }

  /**
   * How many of a column's cells in the first {@code rows} rows the source typed as dates or times.
   */
  default long dates(int column, long rows) {
    return 0;
  }

  /** The line of each of these rows, both from 1. */
  default Map<Long, Long> lines(Set<Long> rows) throws IOException {
    return rows.stream().collect(Collectors.toMap(row -> row, row -> row));
  }
}

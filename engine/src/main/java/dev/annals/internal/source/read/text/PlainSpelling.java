package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.CellSpans;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.sql.classes.CellSpelling;
import org.jspecify.annotations.Nullable;

/**
 * How the decoders of text read a column: as text, or in a spelling that they know by its bytes.
 */
public enum PlainSpelling {
  TEXT(null, ColumnStorage.TEXT),
  /** No value has been seen in the column, so any is a misfit. */
  NOTHING(null, ColumnStorage.BOOLEAN),
  LOGICAL(CellSpelling.LOGICAL, ColumnStorage.BOOLEAN),
  INTEGER(CellSpelling.INTEGER, ColumnStorage.LONG),
  DECIMAL_POINT(CellSpelling.DECIMAL_POINT, ColumnStorage.DOUBLE),
  DECIMAL_COMMA(CellSpelling.DECIMAL_COMMA, ColumnStorage.DOUBLE),
  ISO_DATE(CellSpelling.ISO_DATE, ColumnStorage.DATE),
  ISO_DATETIME(CellSpelling.ISO_DATETIME, ColumnStorage.TIMESTAMP),
  DAY_FIRST(CellSpelling.DAY_FIRST, ColumnStorage.DATE),
  MONTH_FIRST(CellSpelling.MONTH_FIRST, ColumnStorage.DATE);

  private final @Nullable CellSpelling spelling;
  public final ColumnStorage storage;

  PlainSpelling(@Nullable CellSpelling spelling, ColumnStorage storage) {
    this.spelling = spelling;
    this.storage = storage;
  }

  /** How to read a column of which this is expected. A spelling that needs SQL is read as text. */
  public static PlainSpelling of(CellOrigin.Expected expected, int column) {
    return expected.empty().contains(column) ? NOTHING : of(expected.spellings().get(column));
  }

  /** Whether a decoder would read this cell in this spelling. */
  public static boolean reads(CellSpelling spelling, String cell) {
    byte[] bytes = cell.getBytes(UTF_8);
    try {
      of(spelling).read(bytes, 0, bytes.length);
      return true;
    } catch (CellMisfit misfit) {
      return false;
    }
  }

  private static PlainSpelling of(@Nullable CellSpelling wanted) {
    for (PlainSpelling plain : values()) {
      if (plain.spelling == wanted) {
        return plain;
      }
    }
    return TEXT;
  }

  /**
   * Adds all the rows of a batch, and returns false if a cell does not fit. The commonest spellings
   * have loops of their own, which are compiled sooner and run faster.
   */
  public boolean addAll(CellSpans spans, CellBatch cells) {
    try {
      switch (this) {
        case INTEGER -> addIntegers(spans, cells);
        case ISO_DATE -> addDates(spans, cells);
        default -> addOthers(spans, cells);
      }
      return true;
    } catch (CellMisfit misfit) {
      return false;
    }
  }

  private static void addIntegers(CellSpans spans, CellBatch cells) {
    for (int row = 0; row < spans.size; row++) {
      int start = CellSpans.start(spans.spans[row]);
      int length = CellSpans.length(spans.spans[row]);
      if (length == 0) {
        cells.addMissing();
      } else {
        cells.addWhole(PlainCells.integer(spans.bytes, start, start + length));
      }
    }
  }

  private static void addDates(CellSpans spans, CellBatch cells) {
    for (int row = 0; row < spans.size; row++) {
      int start = CellSpans.start(spans.spans[row]);
      int length = CellSpans.length(spans.spans[row]);
      if (length == 0) {
        cells.addMissing();
      } else {
        cells.addWhole(PlainMoments.isoDate(spans.bytes, start, start + length));
      }
    }
  }

  private void addOthers(CellSpans spans, CellBatch cells) {
    for (int row = 0; row < spans.size; row++) {
      int start = CellSpans.start(spans.spans[row]);
      int length = CellSpans.length(spans.spans[row]);
      if (length == 0) {
        cells.addMissing();
      } else {
        cells.addWhole(read(spans.bytes, start, start + length));
      }
    }
  }

  /** A decimal is given as its bits, which is how a batch holds it. */
  private long read(byte[] bytes, int start, int end) {
    return switch (this) {
      case INTEGER -> PlainCells.integer(bytes, start, end);
      case DECIMAL_POINT, DECIMAL_COMMA ->
          Double.doubleToRawLongBits(
              PlainCells.decimal(bytes, start, end, this == DECIMAL_POINT ? '.' : ','));
      case ISO_DATE -> PlainMoments.isoDate(bytes, start, end);
      case ISO_DATETIME -> PlainMoments.isoDatetime(bytes, start, end);
      case DAY_FIRST, MONTH_FIRST -> PlainMoments.yearLast(bytes, start, end, this == DAY_FIRST);
      case LOGICAL -> PlainCells.truth(bytes, start, end);
      case TEXT, NOTHING -> throw new CellMisfit();
    };
  }
}

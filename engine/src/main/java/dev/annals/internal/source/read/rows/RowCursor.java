package dev.annals.internal.source.read.rows;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.vector.CellMisfit;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Decodes a stretch of rows a column at a time, and surveys the cells on the way. This is the hot
 * loop. After the file's own columns come as many again, for the letters of their missing values.
 */
final class RowCursor implements SliceDecoder.Cursor {
  /** The surveys of a stretch's columns, and its number of rows. */
  record StretchSurvey(List<ColumnSurvey> columns, long rows) {}

  private final List<RowColumn> columns;
  private final List<ColumnStorage> storages;
  private final RowSource rows;
  private final RowBatch batch;
  private final TextColumn texts;
  private final Consumer<StretchSurvey> surveyed;
  private final List<ColumnSurvey> surveys;
  private final CellBatch cells = new CellBatch();
  private final Set<Integer> misfits = new HashSet<>();
  private boolean skippedAny;

  /** That of the column which is being decoded. */
  private ColumnSurvey survey;

  private long seen;

  /** Hands over its survey at the end, if it has seen every column. */
  RowCursor(
      RowFile file,
      RowSource rows,
      List<ColumnStorage> storages,
      Consumer<StretchSurvey> surveyed) {
    this.rows = rows;
    this.storages = storages;
    this.surveyed = surveyed;
    columns = file.columns();
    batch = file.batch();
    surveys = columns.stream().map(ColumnSurvey::new).toList();
    survey = surveys.get(0);
    texts =
        new TextColumn(
            new TextDecoder(file.text().charset()),
            cells,
            (row, outcome) -> survey.seeText(outcome, seen + row + 1));
  }

  @Override
  public int next(int most, SliceDecoder.ColumnSink sink) throws IOException {
    if (!rows.read(batch, most)) {
      if (!skippedAny) {
        surveyed.accept(new StretchSurvey(surveys, seen));
      }
      return CellMisfit.unlessAny(misfits);
    }
    for (int column = 0; column < columns.size(); column++) {
      if (sink.wants(column) || sink.wants(columns.size() + column)) {
        decode(column, sink);
      } else {
        skippedAny = true;
      }
    }
    seen += batch.size;
    return batch.size;
  }

  private void decode(int index, SliceDecoder.ColumnSink sink) throws IOException {
    RowColumn column = columns.get(index);
    ColumnStorage storage = storages.get(index);
    survey = surveys.get(index);
    cells.clear();
    boolean hasLetters = false;
    if (storage == ColumnStorage.TEXT) {
      rows.texts(batch, column, texts);
    } else {
      rows.numbers(batch, column);
      hasLetters = addNumbers(column, storage);
    }
    if (!survey.fits(storage)) {
      misfits.add(index);
    }
    sink.put(index, cells);
    if (hasLetters) {
      survey.seeLetters();
      if (columns.size() + index < storages.size()) {
        sink.put(columns.size() + index, letters());
      }
    }
  }

  /** Returns whether any of them is a special missing value. */
  private boolean addNumbers(RowColumn column, ColumnStorage storage) {
    long nanBits = cells.addReals(batch.numbers, batch.size);
    boolean ordinary = !survey.isWidenedTo(storage);
    if (storage.isMoment()) {
      ordinary &= convertMoments(requireNonNull(column.dateEncoding()), storage);
    } else if (!rows.fillBeyondDoubles(batch, column, cells) && !storage.isReal()) {
      convertWholes(storage == ColumnStorage.BOOLEAN);
    }
    for (int row = 0; !ordinary && row < batch.size; row++) {
      survey.seeMoment(batch.numbers[row], seen + row + 1);
    }
    return MissingValues.letter(Double.longBitsToDouble(nanBits)) != 0;
  }

  private void convertWholes(boolean areTruths) {
    for (int i = 0; i < cells.count(); i++) {
      int whole = (int) cells.real(i);
      cells.setWhole(i, areTruths && whole != 0 ? 1 : whole);
    }
  }

  /** Returns whether all are ordinary, so that the survey need not see them. */
  private boolean convertMoments(DateEncoding encoding, ColumnStorage storage) {
    boolean ordinary = true;
    for (int i = 0; i < cells.count(); i++) {
      double value = cells.real(i);
      long stored = encoding.stored(storage, value);
      if (stored == DateEncoding.NONE
          || encoding.rounds(value)
          || DateEncoding.isFar(storage, stored)) {
        ordinary = false;
      }
      cells.setWhole(i, stored == DateEncoding.NONE ? 0 : stored);
    }
    return ordinary;
  }

  private CellBatch letters() {
    cells.clear();
    for (int row = 0; row < batch.size; row++) {
      double value = batch.numbers[row];
      if (Double.isNaN(value) && MissingValues.letter(value) != 0) {
        cells.addText(new byte[] {(byte) MissingValues.letter(value)}, 0, 1);
      } else {
        cells.addMissing();
      }
    }
    return cells;
  }
}

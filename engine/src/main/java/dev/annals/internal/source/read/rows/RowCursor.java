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
import org.jspecify.annotations.Nullable;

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
  private final TextDecoder text;
  private final Consumer<StretchSurvey> surveyed;
  private final List<ColumnSurvey> surveys;
  private final CellBatch cells = new CellBatch();
  private final Set<Integer> misfits = new HashSet<>();
  private boolean skippedAny;
  private boolean batchHasLetters;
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
    text = new TextDecoder(file.text().charset());
    surveys = columns.stream().map(ColumnSurvey::new).toList();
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
    ColumnSurvey survey = surveys.get(index);
    cells.clear();
    batchHasLetters = false;
    if (storage == ColumnStorage.TEXT) {
      addTexts(column, survey);
    } else {
      rows.numbers(batch, column);
      addNumbers(column, storage, survey);
    }
    if (!survey.fits(storage)) {
      misfits.add(index);
    }
    sink.put(index, cells);
    if (batchHasLetters) {
      survey.seeLetters();
      if (columns.size() + index < storages.size()) {
        sink.put(columns.size() + index, letters());
      }
    }
  }

  private void addTexts(RowColumn column, ColumnSurvey survey) throws IOException {
    for (int row = 0, size = batch.size; row < size; row++) {
      TextDecoder.Outcome outcome = rows.addText(batch, row, column, text, cells);
      if (outcome != TextDecoder.Outcome.ASCII) {
        survey.seeText(outcome, seen + row + 1);
      }
    }
  }

  private void addNumbers(RowColumn column, ColumnStorage storage, ColumnSurvey survey) {
    boolean isWidened = survey.isWidenedTo(storage);
    for (int row = 0; isWidened && row < batch.size; row++) {
      survey.seeMoment(batch.numbers[row], seen + row + 1);
    }
    if (storage.isMoment()) {
      addMoments(requireNonNull(column.dateEncoding()), storage, isWidened ? null : survey);
      return;
    }
    double[] numbers = batch.numbers;
    boolean isReal = storage.isReal();
    boolean isTruth = storage == ColumnStorage.BOOLEAN;
    for (int row = 0, size = batch.size; row < size; row++) {
      double value = numbers[row];
      if (Double.isNaN(value)) {
        batchHasLetters |= MissingValues.letter(value) != 0;
        rows.addBeyondDouble(row, column, cells);
      } else if (isReal) {
        cells.addReal(value);
      } else {
        cells.addWhole(isTruth && value != 0 ? 1 : (int) value);
      }
    }
  }

  /** Shows the unusual ones to the survey, unless that has seen them all. */
  private void addMoments(
      DateEncoding encoding, ColumnStorage storage, @Nullable ColumnSurvey survey) {
    for (int row = 0, size = batch.size; row < size; row++) {
      double value = batch.numbers[row];
      if (Double.isNaN(value)) {
        batchHasLetters |= MissingValues.letter(value) != 0;
        cells.addMissing();
        continue;
      }
      long stored = encoding.stored(storage, value);
      cells.addWhole(stored == DateEncoding.NONE ? 0 : stored);
      if (survey != null
          && (stored == DateEncoding.NONE
              || encoding.rounds(value)
              || DateEncoding.isFar(storage, stored))) {
        survey.seeMoment(value, seen + row + 1);
      }
    }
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

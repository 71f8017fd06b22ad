package dev.annals.internal.source.read.rows;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.io.IOException;
import java.util.List;

/** Looks at every cell of a column, to find how it can be written with nothing lost. */
final class ColumnSurvey {
  private final RowColumn column;
  private final List<ColumnStorage> storages;
  private ColumnStorage storage;
  private long widenedAt;
  private boolean letters;
  private boolean far;
  private boolean beyondAscii;
  private long undecodable;

  /** Cells that were cut, or are rounded, and the row of the first. */
  private long changed;

  private long firstChanged;

  ColumnSurvey(RowColumn column) {
    this.column = column;
    this.storages = column.storages();
    this.storage = storages.get(0);
  }

  /** Takes in the survey of the rows that follow so many. Refuses text that does not decode. */
  void add(ColumnSurvey next, long before, FileText file) {
    if (next.undecodable > 0) {
      throw file.undecodable(
          column.name() + " in row " + Phrases.number(before + next.undecodable));
    }
    if (next.beyondAscii) {
      file.beyondAscii();
    }
    if (storages.indexOf(next.storage) > storages.indexOf(storage)) {
      storage = next.storage;
      widenedAt = before + next.widenedAt;
    }
    firstChanged = changed == 0 ? before + next.firstChanged : firstChanged;
    changed += next.changed;
    letters |= next.letters;
    far |= next.far;
  }

  /** Takes in a batch that so many rows came before. */
  void see(RowSource rows, RowBatch batch, TextDecoder text, long before) throws IOException {
    text.recycle();
    if (storage != ColumnStorage.TEXT) {
      rows.numbers(batch, column);
    }
    for (int row = 0; row < batch.size; row++) {
      if (storage == ColumnStorage.TEXT) {
        rows.text(batch, row, column, text);
        seeText(text.outcome(), before + row + 1);
      } else {
        seeNumber(batch.numbers[row], before + row + 1);
      }
    }
  }

  /** Also tells the file's warnings of it. */
  ColumnPlan plan(boolean keepLetters, FileText file) {
    ColumnStorage shown = storages.get(0);
    String program = column.dating() == null ? "" : column.dating().program();
    if (storage != shown && !(shown == ColumnStorage.TIME && storage.isMoment())) {
      String format = shown.type().uniclass().text();
      file.warn(
          "format-not-applied",
          column.name()
              + " has a "
              + format
              + " format, but row "
              + Phrases.number(widenedAt)
              + " holds a value that no "
              + format
              + " can, so it is kept as "
              + (storage.isMoment() ? "a datetime" : program + "'s own number"));
    }
    if (changed > 0 && (storage == ColumnStorage.TEXT || storage.isMoment())) {
      file.warn(
          storage == ColumnStorage.TEXT ? "cut-character" : "time-rounded",
          column.name()
              + " has "
              + Phrases.count(changed, "cell")
              + ", the first in row "
              + Phrases.number(firstChanged)
              + (storage == ColumnStorage.TEXT
                  ? ", cut in the middle of a character. The incomplete character was left out. If"
                      + " the text is not "
                      + file.charset().name()
                      + ", use --encoding"
                  : ", finer than a microsecond. The nearest microsecond was kept"));
    }
    if (far && storage.isMoment()) {
      file.warn(
          "far-dates",
          column.name()
              + " has dates after 9999"
              + (program.equals("SAS")
                  ? ". If R or Python wrote the file, they are two days late: SAS has no 29"
                      + " February in 4000 or 8000"
                  : ""));
    }
    return new ColumnPlan(column, storage, letters && keepLetters);
  }

  private void seeText(TextDecoder.Outcome outcome, long row) {
    if (outcome == TextDecoder.Outcome.UNDECODABLE && undecodable == 0) {
      undecodable = row;
    }
    beyondAscii |= outcome != TextDecoder.Outcome.ASCII;
    if (outcome == TextDecoder.Outcome.CUT) {
      change(row);
    }
  }

  private void seeNumber(double value, long row) {
    if (Double.isNaN(value)) {
      letters |= MissingValues.letter(value) != 0;
      return;
    }
    while (storage.isMoment()) {
      DateEncoding dating = requireNonNull(column.dating());
      long stored = dating.stored(storage, value);
      if (stored != DateEncoding.NONE) {
        far |= DateEncoding.isFar(storage, stored);
        if (dating.rounds(value)) {
          change(row);
        }
        return;
      }
      storage = storages.get(storages.indexOf(storage) + 1);
      widenedAt = row;
    }
  }

  private void change(long row) {
    if (changed++ == 0) {
      firstChanged = row;
    }
  }
}

package dev.annals.internal.read.sas;

import dev.annals.internal.read.vector.TextDecoder;
import dev.annals.internal.report.BadInput;
import dev.annals.internal.report.Words;
import java.util.ArrayList;
import java.util.List;

/** Looks at every cell of a column, to find how it can be written with nothing lost. */
final class ColumnSurvey {
  private final SasFile file;
  private final SasColumn column;
  private final TextDecoder text;
  private Storage storage;
  private long widenedAt;
  private boolean letters;
  private boolean nonAscii;
  private boolean far;

  /** Cells that were cut, or are rounded, and the row of the first. */
  private long changed;

  private long firstChanged;

  ColumnSurvey(SasFile file, SasColumn column, TextDecoder text) {
    this.file = file;
    this.column = column;
    this.text = text;
    this.storage = column.storage();
  }

  /** Takes in a batch that so many rows came before. */
  void see(RowBatch batch, long before) {
    text.recycle();
    for (int row = 0; row < batch.size; row++) {
      if (storage == Storage.TEXT) {
        text.decode(batch.bytes, batch.start(row, column), column.width());
        seeText(text.outcome(), before + row + 1);
      } else {
        seeNumber(batch.bits(row, column), before + row + 1);
      }
    }
  }

  ColumnPlan plan(boolean keepLetters) {
    return new ColumnPlan(column, storage, letters && keepLetters);
  }

  boolean hasNonAscii() {
    return nonAscii;
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (storage != column.storage()) {
      String format = column.storage().type().uniclass().text();
      warnings.add(
          column.name()
              + " has a "
              + format
              + " format, but row "
              + Words.number(widenedAt)
              + " holds a value that no "
              + format
              + " can, so it is kept as "
              + (storage == Storage.NUMBER ? "SAS's own number" : "a datetime"));
    }
    if (changed > 0 && storage != Storage.NUMBER) {
      String cells =
          column.name()
              + " has "
              + Words.count(changed, "cell")
              + ", the first in row "
              + Words.number(firstChanged);
      warnings.add(
          cells
              + (storage == Storage.TEXT
                  ? ", cut in the middle of a character. The incomplete character was left out. If"
                      + " the text is not "
                      + file.charset().name()
                      + ", use --encoding"
                  : ", finer than a microsecond. The nearest microsecond was kept"));
    }
    if (far && storage != Storage.NUMBER) {
      warnings.add(
          column.name()
              + " has dates after 9999. If R or Python wrote the file, they are two days late: SAS"
              + " has no 29 February in 4000 or 8000");
    }
    return warnings;
  }

  private void seeText(TextDecoder.Outcome outcome, long row) {
    if (outcome == TextDecoder.Outcome.UNDECODABLE) {
      throw BadInput.encoding(
          file.path(), column.name() + " in row " + Words.number(row), file.charset());
    }
    nonAscii |= outcome != TextDecoder.Outcome.ASCII;
    if (outcome == TextDecoder.Outcome.CUT) {
      change(row);
    }
  }

  private void seeNumber(long bits, long row) {
    double value = Double.longBitsToDouble(bits);
    if (Double.isNaN(value)) {
      letters |= RowBatch.missingLetter(bits) != 0;
      return;
    }
    while (!storage.holds(value)) {
      storage = storage.wider();
      widenedAt = row;
    }
    far |= storage.isFar(value);
    if (storage.rounds(value)) {
      change(row);
    }
  }

  private void change(long row) {
    if (changed++ == 0) {
      firstChanged = row;
    }
  }
}

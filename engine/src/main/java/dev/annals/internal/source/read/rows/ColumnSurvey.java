package dev.annals.internal.source.read.rows;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.util.List;

/** Is shown the unusual cells of a column, to find how it can be written with nothing lost. */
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

  /** Adds the survey of the next stretch, which follows {@code before} rows. Refuses bad text. */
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

  /** The narrowest way to store the cells so far. */
  ColumnStorage storage() {
    return storage;
  }

  boolean needsMoreThan(ColumnStorage planned) {
    return storages.indexOf(storage) > storages.indexOf(planned);
  }

  /** Whether the cells so far can be stored this way. */
  boolean fits(ColumnStorage planned) {
    return undecodable == 0 && (storage == planned || !needsMoreThan(planned));
  }

  /** Whether this is not the way that the column's display format suggests. */
  boolean isWidenedTo(ColumnStorage planned) {
    return planned != storages.get(0);
  }

  void seeLetters() {
    letters = true;
  }

  /** Whether the column has any special missing value. */
  boolean hasLetters() {
    return letters;
  }

  /** Warns of whatever its storage changes. */
  void warn(FileText file) {
    ColumnStorage shown = storages.get(0);
    String program = column.dateEncoding() == null ? "" : column.dateEncoding().program();
    if (storage != shown && !(shown == ColumnStorage.TIME && storage.isMoment())) {
      String format = shown.type().uniclass().text();
      String text =
          "%1$s has a %2$s format, but row %3$s holds a value that no %2$s can, so it is kept as"
              + " %4$s";
      String kept = storage.isMoment() ? "a datetime" : program + "'s own number";
      file.warn(
          "format-not-applied",
          text.formatted(column.name(), format, Phrases.number(widenedAt), kept));
    }
    String cells =
        "%s has %s, the first in row %s, "
            .formatted(column.name(), Phrases.count(changed, "cell"), Phrases.number(firstChanged));
    if (changed > 0 && storage == ColumnStorage.TEXT) {
      file.warn(
          "cut-character",
          cells + "cut in the middle of a character. The incomplete character was left out. ",
          "If the text is not " + file.charset().name() + ", use --encoding");
    } else if (changed > 0 && storage.isMoment()) {
      file.warn(
          "time-rounded", cells + "finer than a microsecond. The nearest microsecond was kept");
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
  }

  void seeText(TextDecoder.Outcome outcome, long row) {
    if (outcome == TextDecoder.Outcome.UNDECODABLE && undecodable == 0) {
      undecodable = row;
    }
    beyondAscii |= outcome != TextDecoder.Outcome.ASCII;
    if (outcome == TextDecoder.Outcome.CUT) {
      change(row);
    }
  }

  void seeMoment(double value, long row) {
    while (storage.isMoment() && !Double.isNaN(value)) {
      DateEncoding dateEncoding = requireNonNull(column.dateEncoding());
      long stored = dateEncoding.stored(storage, value);
      if (stored != DateEncoding.NONE) {
        far |= DateEncoding.isFar(storage, stored);
        if (dateEncoding.rounds(value)) {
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

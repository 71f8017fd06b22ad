package dev.annals.internal.use.export;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;

/**
 * A column as it will be written. For a text, the range is that of its length in bytes.
 *
 * @param isWhole whether no value has a fraction
 * @param isAscii whether no text has a character beyond ASCII
 */
record SurveyedColumn(
    ExportColumn column,
    CellEncoding cells,
    double min,
    double max,
    boolean isWhole,
    boolean isAscii) {
  ExportCellKind kind() {
    return cells.kind();
  }

  /**
   * Returns the bytes that its longest text needs, and at least 1. Refuses more than {@code most}.
   */
  int textWidth(int most) {
    if (max > most) {
      throw new UnreadableSource(
          "a text of %s holds %s, and %s has one of %s. Leave it out with --columns, or choose another format"
              .formatted(
                  cells.limits().program(),
                  Phrases.count(most, "byte"),
                  column.name(),
                  Phrases.number((long) max)));
    }
    return Math.max(1, (int) max);
  }

  double magnitude() {
    return Math.max(Math.abs(min), Math.abs(max));
  }
}

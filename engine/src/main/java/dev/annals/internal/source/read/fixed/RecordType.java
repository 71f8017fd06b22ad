package dev.annals.internal.source.read.fixed;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.util.List;

/**
 * One kind of record. A file that is not hierarchical has one, whose code and name are empty.
 *
 * @param code what its records hold in the layout's type field
 * @param name a word for it, such as {@code person}
 */
record RecordType(String code, String name, List<FixedField> fields) {
  /** Columns may overlap, so their widths can add up to more than a record. */
  private static final int MAX_WIDTHS = 4 * FixedLayout.MAX_RECORD;

  RecordType {
    if (fields.isEmpty()) {
      throw new UnreadableSource("it describes no columns");
    }
    if (fields.stream().mapToLong(field -> field.place().width()).sum() > MAX_WIDTHS) {
      throw new UnreadableSource(
          "its columns' widths add up to more than " + Phrases.number(MAX_WIDTHS));
    }
  }

  /** The position after the last that any column takes on a line of the record. */
  int extent(int line) {
    return fields.stream()
        .map(FixedField::place)
        .filter(place -> place.line() == line)
        .mapToInt(FixedField.Place::end)
        .max()
        .orElse(0);
  }
}

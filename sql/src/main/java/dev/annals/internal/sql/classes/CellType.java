package dev.annals.internal.sql.classes;

import static java.util.Comparator.comparing;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The type of one cell under the rule of the commonest type. In a tie the earlier wins. */
public enum CellType {
  LOGICAL,
  TEXT,
  NUMERIC,
  DATE;

  public String text() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The type of the cells of a class. */
  public static CellType of(Uniclass uniclass) {
    return switch (uniclass.type().family()) {
      case BOOLEAN -> LOGICAL;
      case DATE, TIMESTAMP, TIME -> DATE;
      default -> uniclass.type().isNumber() ? NUMERIC : TEXT;
    };
  }

  /** Returns the type with the most cells. The counts are keyed by {@link #text()}. */
  public static CellType commonest(Map<String, Long> cells) {
    return Collections.max(
        List.of(values()), comparing(type -> cells.getOrDefault(type.text(), 0L)));
  }
}

package dev.annals.internal.source.read;

import dev.annals.internal.sql.classes.PlainClass;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a reader that leaves its cells as text knows of them beside that. */
public interface CellOrigin {
  /** For the text columns of a typed format. */
  CellOrigin TYPED = new CellOrigin() {};

  /** Which decimal marks are likely depends on it. */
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

  /** How many of a column's cells in so many first rows the source typed as dates or times. */
  default long dates(int column, long rows) {
    return 0;
  }

  /** The line of each of these rows, both from 1. */
  default Map<Long, Long> lines(Set<Long> rows) throws IOException {
    return rows.stream().collect(Collectors.toMap(row -> row, row -> row));
  }
}

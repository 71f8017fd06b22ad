package dev.annals.internal.source.read.text;

import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.sql.classes.PlainClass;
import java.util.List;
import java.util.Optional;

/**
 * What the reader of a sheet knows of the cells that it has written out as text, a row on each
 * line.
 */
public interface SheetGrid {

  /** The number of its columns. A line may have fewer cells. */
  int width();

  /** The class of a column's cells below a row, if they all have one type. */
  Optional<PlainClass> ownClass(int column, long belowRow);

  /** The cells that are dates or times, below one row and down to another. */
  long dates(int column, long belowRow, long lastRow);

  /** Whether a column has any cell below a row. */
  boolean hasCells(int column, long belowRow);

  List<UserNotice> warnings();
}

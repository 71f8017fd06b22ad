package dev.annals.internal.harmonise.kinds;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.function.UnaryOperator;

/**
 * One row of a table, a sheet or a backup, from which a kind reads a choice.
 *
 * @param cells gives the text in the column of a name, which is empty where there is none
 * @param places says where the cell in the column of a name is, such as {@code recode!C5}
 */
public record ChoiceRow(
    UnaryOperator<String> cells, UnaryOperator<String> places, MistakeList mistakes) {
  String text(String column) {
    return cells.apply(column);
  }

  String required(String column) {
    if (text(column).isBlank()) {
      mistakes.add(places.apply(column), column, " is empty");
    }
    return text(column);
  }

  YearSet years(String column) {
    return mistakes.years(places.apply(column), text(column));
  }
}

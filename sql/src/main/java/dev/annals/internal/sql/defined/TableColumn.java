package dev.annals.internal.sql.defined;

import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of a register or of a defined table.
 *
 * @param valueLabels their years are those of the table's own column {@code year}
 * @param sources the registers' variables whose values it passes on; none if it is computed
 * @param isOfItsYear whether each value comes from the year that its row has in {@code year}
 */
public record TableColumn(
    String name,
    Uniclass uniclass,
    @Nullable String label,
    List<ValueLabel> valueLabels,
    List<SourceVariable> sources,
    boolean isOfItsYear) {

  /** A variable of a register. */
  public record SourceVariable(String register, String uniname) {}

  /** Returns the columns of a register's view. */
  public static List<TableColumn> of(RegisterDictionary register) {
    Map<String, List<ValueLabel>> labels =
        register.labels().stream()
            .filter(label -> !label.label().isEmpty())
            .collect(groupingBy(ValueLabel::uniname));
    List<TableColumn> columns = new ArrayList<>();
    for (Variable variable : register.shown()) {
      String name = variable.uniname();
      columns.add(
          new TableColumn(
              name,
              variable.uniclass(),
              variable.label(),
              labels.getOrDefault(name, List.of()),
              List.of(new SourceVariable(register.register(), name)),
              true));
    }
    columns.add(plain(Part.YEAR, PlainClass.INT32));
    if (register.hasPeriods()) {
      columns.add(plain(Part.PERIOD, PlainClass.CHARACTER));
    }
    columns.add(plain(Part.SOURCE_FILE, PlainClass.CHARACTER));
    return columns;
  }

  /** Whether it is a variable, and not the year or the source file of its row. */
  public boolean isVariable() {
    return !name.equals(Part.YEAR) && !name.equals(Part.SOURCE_FILE);
  }

  private static TableColumn plain(String name, Uniclass uniclass) {
    return new TableColumn(name, uniclass, null, List.of(), List.of(), true);
  }
}

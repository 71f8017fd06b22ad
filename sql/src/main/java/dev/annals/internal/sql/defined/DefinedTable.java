package dev.annals.internal.sql.defined;

import static dev.annals.internal.sql.NameComparison.fold;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.defined.ColumnLineage.Origin;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.derive.ParsedSelect;
import dev.annals.internal.sql.derive.RefusedExpression;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.views.RegisterViews;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jooq.Field;
import org.jooq.Query;
import org.jooq.impl.DSL;

/**
 * A definition that works on the registers as they are.
 *
 * @param query the SELECT of its view
 * @param uses the registers and defined tables that it names, as the user spelled them
 */
public record DefinedTable(String name, String query, Set<String> uses, List<TableColumn> columns) {

  /**
   * Describes a definition.
   *
   * @param types the name and type of each column that DuckDB gives the SELECT
   * @param tables gives the columns of each table that it uses
   * @throws RefusedExpression if a table cannot have these columns
   */
  public static DefinedTable of(
      String name,
      ParsedSelect select,
      List<Map.Entry<String, StoredType>> types,
      Function<String, List<TableColumn>> tables) {
    Map<String, List<Origin>> origins = ColumnLineage.of(select.query(), tables);
    List<Origin> years = origins.getOrDefault(fold(Part.YEAR), List.of());
    Set<String> taken = new HashSet<>();
    List<Field<?>> fields = new ArrayList<>();
    List<TableColumn> columns = new ArrayList<>();
    for (Map.Entry<String, StoredType> given : types) {
      String column = spelled(given.getKey());
      if (!taken.add(fold(column))) {
        throw new RefusedExpression(
            "two of its columns are named " + column + ". Rename one with AS, or leave it out");
      }
      StoredType type = typeOf(column, given.getValue());
      Field<?> value = SqlFragments.column(given.getKey());
      fields.add((type.equals(given.getValue()) ? value : type.cast(value)).as(DSL.name(column)));
      columns.add(column(column, type, origins.getOrDefault(fold(column), List.of()), years));
    }
    if (columns.stream().noneMatch(TableColumn::isVariable)) {
      throw new RefusedExpression("it needs a column beside year and source_file");
    }
    String query = SqlFragments.render(DSL.select(fields)) + " from (" + select.text() + "\n)";
    return new DefinedTable(name, query, select.tables(), columns);
  }

  public boolean has(String column) {
    return columns.stream().anyMatch(one -> one.name().equals(column));
  }

  /** Returns the value labels of all its columns, as a register's choices would hold them. */
  public Choices labelChoices() {
    return Choices.NONE.with(
        ValueLabel.class, columns.stream().flatMap(one -> one.valueLabels().stream()).toList());
  }

  /** Checks assignments on its columns. */
  public CheckedProgram check(List<Assignment> assignments, ExpressionSandbox sandbox) {
    Map<String, StoredType> types = new LinkedHashMap<>();
    columns.forEach(one -> types.put(one.name(), one.uniclass().type()));
    List<String> last =
        columns.stream().filter(one -> !one.isVariable()).map(TableColumn::name).toList();
    return CheckedProgram.of(types, last, assignments, sandbox).runnable();
  }

  /** Returns the table with the columns that a program derives. */
  public DefinedTable with(CheckedProgram derived) {
    Map<String, TableColumn> byName = new HashMap<>();
    columns.forEach(one -> byName.put(one.name(), one));
    derived
        .columns()
        .forEach(
            one -> byName.put(one.name(), column(one.name(), one.type(), List.of(), List.of())));
    return new DefinedTable(
        name,
        derived.program().on("(" + query + ")").sql(),
        uses,
        derived.program().result().keySet().stream()
            .map(byName::get)
            .filter(Objects::nonNull)
            .toList());
  }

  /** The statements that make its view, once the views that it uses exist. */
  public List<Query> createView() {
    List<Query> statements = new ArrayList<>();
    statements.add(DSL.query("create view {0} as {1}", DSL.name("main", name), DSL.raw(query)));
    statements.add(
        DSL.query(
            "comment on view {0} is {1}", DSL.name("main", name), inline(RegisterViews.MARK)));
    for (TableColumn column : columns) {
      String label = column.label();
      if (label != null) {
        statements.add(
            DSL.query(
                "comment on column {0} is {1}",
                DSL.name("main", name, column.name()), inline(label)));
      }
    }
    return statements;
  }

  /** Spells year and source_file as a register does. */
  private static String spelled(String column) {
    return column.equalsIgnoreCase(Part.YEAR)
        ? Part.YEAR
        : column.equalsIgnoreCase(Part.SOURCE_FILE) ? Part.SOURCE_FILE : column;
  }

  /** A sum of integers is a HUGEINT, which Parquet and R would round to a double. */
  private static StoredType typeOf(String column, StoredType given) {
    StoredType type = given.name().equals("HUGEINT") ? StoredType.BIGINT : given;
    if (column.equals(Part.YEAR)) {
      if (type.uniclass() != PlainClass.INTEGER) {
        throw new RefusedExpression(
            "its column year is " + type.name() + ". Cast it to INTEGER, or rename it with AS");
      }
      return PlainClass.INT32.type();
    }
    if (column.equals(Part.SOURCE_FILE) && !type.equals(StoredType.VARCHAR)) {
      throw new RefusedExpression("its column source_file is not text. Rename it with AS");
    }
    return type;
  }

  private static TableColumn column(
      String name, StoredType type, List<Origin> origins, List<Origin> years) {
    List<TableColumn> passed = origins.stream().map(Origin::column).toList();
    List<Uniclass> classes = passed.stream().map(TableColumn::uniclass).distinct().toList();
    boolean keepsClass =
        classes.size() == 1
            && (classes.get(0).type().equals(type) || type.isFactor())
            && !(classes.get(0) instanceof Uniclass.Formatted)
            && !(classes.get(0) instanceof Uniclass.Counted);
    Uniclass own = type.isFactor() ? new Uniclass.Factor(List.of()) : type.uniclass();
    return new TableColumn(
        name,
        keepsClass ? classes.get(0) : own,
        passed.stream().map(TableColumn::label).filter(Objects::nonNull).findFirst().orElse(null),
        PassedLabels.of(name, origins, years),
        passed.stream().flatMap(column -> column.sources().stream()).distinct().toList(),
        origins.stream()
            .allMatch(one -> one.column().isOfItsYear() && PassedLabels.hasYear(one, years)));
  }
}

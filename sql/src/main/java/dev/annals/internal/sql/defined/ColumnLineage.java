package dev.annals.internal.sql.defined;

import static dev.annals.internal.sql.NameComparison.fold;

import com.google.gson.JsonElement;
import dev.annals.internal.sql.derive.SyntaxNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Follows the columns of a SELECT back to the tables whose values they pass on. Where the syntax
 * tree does not show this for certain, as for PIVOT or COLUMNS, a column counts as computed.
 */
final class ColumnLineage {
  /** The functions that return one of the values of their first argument. */
  private static final Set<String> PICKING =
      Set.of(
          ("any_value arbitrary arg_max arg_max_null arg_min arg_min_null argmax argmin first"
                  + " first_value last last_value max max_by min min_by mode nth_value")
              .split(" "));

  /**
   * A column of a table that the SELECT reads.
   *
   * @param row equal for origins whose values come from one row of that table
   */
  record Origin(TableColumn column, int row) {}

  /**
   * A column within the query.
   *
   * @param origins empty if it is computed, unless it is always NULL
   */
  private record Traced(String table, String name, List<Origin> origins, boolean isNull) {
    /** Stands for any number of columns with unknown names. */
    static final Traced UNKNOWN = computed("*");

    static Traced computed(String name) {
      return new Traced("", name, List.of(), false);
    }

    Traced as(String newTable, String newName) {
      return equals(UNKNOWN) ? this : new Traced(newTable, newName, origins, isNull);
    }

    boolean is(String other) {
      return fold(name).equals(fold(other));
    }

    /** Returns a column that holds the values of both. */
    Traced and(Traced other) {
      boolean known = (isNull || !origins.isEmpty()) && (other.isNull || !other.origins.isEmpty());
      List<Origin> both =
          Stream.concat(origins.stream(), other.origins.stream()).distinct().toList();
      return new Traced(table, name, known ? both : List.of(), isNull && other.isNull);
    }
  }

  /** A FROM clause: the columns that {@code *} gives, and those that a table's name can reach. */
  private record FromClause(List<Traced> starred, List<Traced> qualified) {}

  private final Function<String, List<TableColumn>> tables;
  private int rows;

  private ColumnLineage(Function<String, List<TableColumn>> tables) {
    this.tables = tables;
  }

  /** Returns the origins of the query's columns, by their folded names. */
  static Map<String, List<Origin>> of(
      SyntaxNode query, Function<String, List<TableColumn>> tables) {
    Map<String, List<Origin>> origins = new HashMap<>();
    for (Traced column : new ColumnLineage(tables).query(query, Map.of())) {
      origins.putIfAbsent(fold(column.name()), column.origins());
    }
    return origins;
  }

  private List<Traced> query(SyntaxNode node, Map<String, List<Traced>> outer) {
    Map<String, List<Traced>> named = new HashMap<>(outer);
    for (SyntaxNode clause : node.get("cte_map").list("map")) {
      SyntaxNode value = clause.get("value");
      named.put(
          fold(clause.text("key")),
          renamed(query(value.get("query").get("node"), named), texts(value, "aliases")));
    }
    return switch (node.text("type")) {
      case "SELECT_NODE" -> {
        FromClause from = from(node.get("from_table"), named);
        yield node.list("select_list").stream().flatMap(item -> item(item, from)).toList();
      }
      case "SET_OPERATION_NODE" ->
          combined(
              node.text("setop_type"),
              query(node.get("left"), named),
              query(node.get("right"), named));
      default -> List.of(Traced.UNKNOWN);
    };
  }

  private static List<Traced> combined(String operation, List<Traced> left, List<Traced> right) {
    if (!operation.startsWith("UNION")) {
      return left;
    }
    boolean byName = operation.equals("UNION_BY_NAME");
    if (left.contains(Traced.UNKNOWN)
        || right.contains(Traced.UNKNOWN)
        || (!byName && left.size() != right.size())) {
      return List.of(Traced.UNKNOWN);
    }
    List<Traced> all = new ArrayList<>();
    for (Traced column : left) {
      Optional<Traced> other =
          byName ? find(right, "", column.name()) : Optional.of(right.get(all.size()));
      all.add(other.map(column::and).orElse(column));
    }
    right.stream().filter(one -> byName && find(left, "", one.name()).isEmpty()).forEach(all::add);
    return all;
  }

  private FromClause from(SyntaxNode table, Map<String, List<Traced>> named) {
    if (table.text("type").equals("JOIN")) {
      return joined(table, from(table.get("left"), named), from(table.get("right"), named));
    }
    String name = table.text("table_name");
    List<Traced> columns =
        switch (table.text("type")) {
          case "BASE_TABLE" ->
              Optional.ofNullable(named.get(fold(name))).orElseGet(() -> stored(name));
          case "SUBQUERY" -> query(table.get("subquery").get("node"), named);
          default -> List.of(Traced.UNKNOWN);
        };
    String alias = table.text("alias").isEmpty() ? name : table.text("alias");
    Map<Integer, Integer> ownRows = new HashMap<>();
    List<Traced> own =
        renamed(columns, texts(table, "column_name_alias")).stream()
            .map(column -> inRows(column, ownRows).as(alias, column.name()))
            .toList();
    return new FromClause(own, own);
  }

  private List<Traced> stored(String table) {
    return tables.apply(table).stream()
        .map(column -> new Traced(table, column.name(), List.of(new Origin(column, 0)), false))
        .toList();
  }

  /** Gives the column's origins new row numbers, since each use of a table has rows of its own. */
  private Traced inRows(Traced column, Map<Integer, Integer> numbers) {
    List<Origin> origins =
        column.origins().stream()
            .map(o -> new Origin(o.column(), numbers.computeIfAbsent(o.row(), old -> ++rows)))
            .toList();
    return new Traced(column.table(), column.name(), origins, column.isNull());
  }

  private static FromClause joined(SyntaxNode join, FromClause left, FromClause right) {
    if (Set.of("SEMI", "ANTI").contains(join.text("join_type"))) {
      return left;
    }
    List<String> shared =
        join.text("ref_type").equals("NATURAL")
            ? left.starred().stream().map(Traced::name).toList()
            : texts(join, "using_columns");
    // In an ASOF join, the last of these columns is not equal on both sides.
    boolean areEqual = !join.text("ref_type").equals("ASOF");
    List<Traced> starred = new ArrayList<>();
    for (Traced column : left.starred()) {
      Optional<Traced> other =
          areEqual && shared.stream().anyMatch(column::is)
              ? find(right.starred(), "", column.name()).filter(one -> !one.origins().isEmpty())
              : Optional.empty();
      starred.add(other.map(column::and).orElse(column));
    }
    right.starred().stream()
        .filter(one -> shared.stream().noneMatch(one::is))
        .forEach(starred::add);
    return new FromClause(
        starred, Stream.concat(left.qualified().stream(), right.qualified().stream()).toList());
  }

  private Stream<Traced> item(SyntaxNode item, FromClause from) {
    if (item.text("class").equals("STAR") && !item.is("columns")) {
      return star(item, from);
    }
    if (expands(item)) {
      return Stream.of(Traced.UNKNOWN);
    }
    Traced column = value(item, from);
    return Stream.of(item.text("alias").isEmpty() ? column : column.as("", item.text("alias")));
  }

  /** Whether an expression may give several columns. */
  private static boolean expands(SyntaxNode node) {
    return node.text("class").equals("STAR")
        || node.text("function_name").equals("unnest")
        || (!node.text("class").equals("SUBQUERY")
            && node.below().anyMatch(ColumnLineage::expands));
  }

  private Traced value(SyntaxNode node, FromClause from) {
    List<String> names = texts(node, "column_names");
    if (names.size() == 1) {
      return find(from.starred(), "", names.get(0)).orElse(Traced.computed(names.get(0)));
    }
    if (names.size() == 2) {
      return find(from.qualified(), names.get(0), names.get(1))
          .orElse(Traced.computed(names.get(1)));
    }
    List<SyntaxNode> arguments = node.list("children");
    String function = node.text("function_name");
    // With one more argument, such as in min(x, 3), these functions return a list.
    int most = function.matches("arg.*|.*_by|nth_value") ? 2 : 1;
    if (PICKING.contains(function) && !arguments.isEmpty() && arguments.size() <= most) {
      return inRows(value(arguments.get(0), from), new HashMap<>()).as("", "");
    }
    SyntaxNode constant = node.text("class").equals("CAST") ? node.get("child") : node;
    return new Traced("", "", List.of(), constant.get("value").is("is_null"));
  }

  private Stream<Traced> star(SyntaxNode star, FromClause from) {
    String table = star.text("relation_name");
    List<Traced> columns = new ArrayList<>(table.isEmpty() ? from.starred() : from.qualified());
    columns.removeIf(one -> !one.equals(Traced.UNKNOWN) && !isIn(one, table));
    if (columns.isEmpty()) {
      return Stream.of(Traced.UNKNOWN);
    }
    texts(star, "exclude_list").forEach(name -> columns.removeIf(one -> one.is(name)));
    for (SyntaxNode name : star.list("qualified_exclude_list")) {
      columns.removeIf(one -> one.is(name.text("column")) && isIn(one, name.text("table")));
    }
    for (SyntaxNode entry : star.list("replace_list")) {
      columns.replaceAll(
          one ->
              one.is(entry.text("key")) ? value(entry.get("value"), from).as("", one.name()) : one);
    }
    return columns.stream().map(column -> renamedBy(star.list("rename_list"), column));
  }

  private static Traced renamedBy(List<SyntaxNode> renames, Traced column) {
    return renames.stream()
        .filter(entry -> column.is(entry.get("key").text("column")))
        .filter(entry -> isIn(column, entry.get("key").text("table")))
        .findFirst()
        .map(entry -> column.as("", entry.text("value")))
        .orElse(column);
  }

  private static List<Traced> renamed(List<Traced> columns, List<String> names) {
    if (!names.isEmpty() && columns.contains(Traced.UNKNOWN)) {
      return List.of(Traced.UNKNOWN);
    }
    List<Traced> renamed = new ArrayList<>();
    for (Traced column : columns) {
      int index = renamed.size();
      renamed.add(index < names.size() ? column.as("", names.get(index)) : column);
    }
    return renamed;
  }

  private static Optional<Traced> find(List<Traced> columns, String table, String name) {
    return columns.stream().filter(one -> one.is(name) && isIn(one, table)).findFirst();
  }

  /** Whether the column belongs to the table. An empty name stands for any table. */
  private static boolean isIn(Traced column, String table) {
    return table.isEmpty() || fold(column.table()).equals(fold(table));
  }

  private static List<String> texts(SyntaxNode node, String key) {
    return node.has(key)
        ? node.object().getAsJsonArray(key).asList().stream().map(JsonElement::getAsString).toList()
        : List.of();
  }
}

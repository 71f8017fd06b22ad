package dev.annals.internal.sql.derive;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.stages.SqlParser;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One SELECT that reads nothing but tables with plain names, as DuckDB's parser saw it. Whatever is
 * not known to be harmless is refused.
 *
 * @param text the statement without its comments and its last semicolon
 * @param tables the names that it reads and that its WITH clauses do not give
 */
public record ParsedSelect(String text, SyntaxNode query, Set<String> tables) {
  private static final int MAX_CHARACTERS = 1_000_000;
  private static final String NOT_ONE = "it must be one SELECT";
  private static final String RANDOM =
      " would give other rows at each query. For a lasting sample, filter or order by hash(...)";
  private static final Set<String> QUERIES =
      Set.of("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE");
  private static final Set<String> TABLE_FUNCTIONS = Set.of("unnest", "range", "generate_series");

  /**
   * Parses a user's SELECT.
   *
   * @throws RefusedExpression if it is anything else, or uses what it may not
   */
  public static ParsedSelect of(String written, SqlParser parser) {
    if (written.length() > MAX_CHARACTERS || written.contains("\0")) {
      throw new RefusedExpression("it holds a NUL character, or over a million characters");
    }
    String text = ParsedExpression.withoutComments(written);
    while (text.endsWith(";")) {
      text = text.substring(0, text.length() - 1).stripTrailing();
    }
    List<SyntaxNode> statements = statements(parser.serialize(List.of(text)).get(0));
    if (statements.size() != 1) {
      throw new RefusedExpression(NOT_ONE);
    }
    ParsedSelect select =
        new ParsedSelect(text, statements.get(0).get("node"), new LinkedHashSet<>());
    select.checkQuery(select.query, Set.of());
    return select;
  }

  private static List<SyntaxNode> statements(String tree) {
    try {
      return SyntaxNode.read(tree).list("statements");
    } catch (RefusedExpression e) {
      throw e.why().startsWith("Only SELECT")
          ? new RefusedExpression(NOT_ONE + ", in which any PIVOT lists its values with IN")
          : e;
    }
  }

  /** Checks a query, in which the names of the WITH clauses around it are known. */
  private void checkQuery(SyntaxNode node, Set<String> outer) {
    if (!QUERIES.contains(node.text("type"))) {
      throw new RefusedExpression(NOT_ONE);
    }
    Set<String> known = new HashSet<>(outer);
    for (SyntaxNode clause : node.get("cte_map").list("map")) {
      check(clause, known);
      known.add(fold(clause.text("key")));
    }
    checkNoSample(node);
    for (String key : node.object().keySet()) {
      if (key.equals("right") && node.has("cte_name")) {
        Set<String> recursive = new HashSet<>(known);
        recursive.add(fold(node.text("cte_name")));
        check(node.get(key), recursive);
      } else if (key.equals("from_table")) {
        checkTable(node.get(key), known);
      } else if (!key.equals("cte_map")) {
        node.list(key).forEach(child -> check(child, known));
      }
    }
  }

  private void checkTable(SyntaxNode table, Set<String> known) {
    checkNoSample(table);
    switch (table.text("type")) {
      case "BASE_TABLE" -> noteName(table, known);
      case "JOIN" -> {
        checkTable(table.get("left"), known);
        checkTable(table.get("right"), known);
        check(table.get("condition"), known);
      }
      case "TABLE_FUNCTION" -> {
        String name = ExpressionUses.function(table.get("function"));
        if (!TABLE_FUNCTIONS.contains(name) || table.has("subquery")) {
          throw new RefusedExpression(
              "it can read only registers and defined tables, not " + name + "(...)");
        }
        table.get("function").below().forEach(child -> check(child, known));
      }
      case "PIVOT" -> {
        checkTable(table.get("source"), known);
        table.list("aggregates").forEach(child -> check(child, known));
        table.list("pivots").forEach(child -> check(child, known));
      }
      case "SUBQUERY", "EXPRESSION_LIST", "EMPTY" ->
          table.below().forEach(child -> check(child, known));
      default -> throw new RefusedExpression(NOT_ONE);
    }
  }

  private void noteName(SyntaxNode table, Set<String> known) {
    String name = table.text("table_name");
    if (!(table.text("catalog_name") + table.text("schema_name")).isEmpty()
        || table.has("at_clause")) {
      throw new RefusedExpression(
          "it can read only registers and defined tables, by their plain names, not "
              + table.text("schema_name")
              + "."
              + name);
    }
    if (!known.contains(fold(name))) {
      tables.add(name);
    }
  }

  private void check(SyntaxNode node, Set<String> known) {
    if (node.text("type").endsWith("_NODE")) {
      checkQuery(node, known);
      return;
    }
    switch (node.text("class")) {
      case "FUNCTION" -> {
        String name = ExpressionUses.function(node);
        if (AllowedFunctions.isRandom(name)) {
          throw new RefusedExpression(name + "()" + RANDOM);
        }
        AllowedFunctions.inSelect(name);
      }
      case "WINDOW" -> AllowedFunctions.inSelect(ExpressionUses.function(node));
      case "", "CONSTANT", "CAST", "TYPE", "CASE", "COMPARISON", "CONJUNCTION", "COLUMN_REF" -> {}
      case "OPERATOR", "BETWEEN", "COLLATE", "LAMBDA", "SUBQUERY", "STAR" -> {}
      default -> throw new RefusedExpression("it cannot have parameters or column numbers");
    }
    node.below().forEach(child -> check(child, known));
  }

  private static void checkNoSample(SyntaxNode node) {
    if (node.has("sample")) {
      throw new RefusedExpression("SAMPLE" + RANDOM);
    }
  }
}

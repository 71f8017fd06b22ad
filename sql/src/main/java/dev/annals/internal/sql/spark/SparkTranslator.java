package dev.annals.internal.sql.spark;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.DerivationStep;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.derive.RefusedExpression;
import dev.annals.internal.sql.derive.SyntaxNode;
import java.util.List;
import java.util.Optional;

/** Translates DuckDB's plan of one derivation into Spark's SQL, or refuses the derivation. */
final class SparkTranslator {
  private final ExpressionSandbox sandbox;
  private final List<String> columns;
  private final List<BoundExpression> windows;

  private SparkTranslator(
      ExpressionSandbox sandbox, List<String> columns, List<BoundExpression> windows) {
    this.sandbox = sandbox;
    this.columns = columns;
    this.windows = windows;
  }

  static String translate(CheckedProgram derived, DerivationStep step, ExpressionSandbox sandbox) {
    BoundExpression plan =
        new BoundExpression(SyntaxNode.read(sandbox.plan(derived.queryOverNulls(List.of(step)))))
            .list("plans")
            .get(0);
    BoundExpression below = plan.children().get(0);
    List<BoundExpression> windows =
        below.variant().equals("LOGICAL_WINDOW") ? below.list("expressions") : List.of();
    return new SparkTranslator(sandbox, List.copyOf(step.uses()), windows)
        .sql(plan.list("expressions").get(0));
  }

  static RefusedExpression lacks(String what) {
    return new RefusedExpression("Annals has no Spark SQL that gives the same as " + what);
  }

  /** Translates a node into an expression of the same type that needs no brackets around it. */
  String sql(BoundExpression node) {
    if (node.constant().isPresent()) {
      return SparkSql.constant(text(node), node.type());
    }
    return switch (node.kind()) {
      case "BOUND_REF" -> reference(Integer.parseInt(node.node().text("index")));
      case "BOUND_CAST" ->
          SparkCasts.cast(cell(node.get("child")), node.type(), node.node().is("try_cast"));
      case "BOUND_COMPARISON" -> comparison(node);
      case "BOUND_BETWEEN" ->
          SparkSql.fill(
              "(@0 >= @1 and @0 <= @2)",
              sql(node.get("input").ordered()),
              sql(node.get("lower")),
              sql(node.get("upper")));
      case "BOUND_CONJUNCTION" ->
          "(" + join(node.children(), node.variant().endsWith("AND") ? " and " : " or ") + ")";
      case "BOUND_CASE" -> cases(node);
      case "BOUND_OPERATOR" -> operator(node);
      case "BOUND_FUNCTION" -> new FunctionCall(this, node).sql();
      default -> throw lacks("a lambda");
    };
  }

  /** Returns a node's value as text, if the node is a constant other than NULL. */
  Optional<String> text(BoundExpression node) {
    return node.constant().flatMap(sandbox::text);
  }

  ExpressionSandbox sandbox() {
    return sandbox;
  }

  SparkCell cell(BoundExpression node) {
    return new SparkCell(sql(node), node.type());
  }

  String join(List<BoundExpression> nodes, String between) {
    return nodes.stream().map(this::sql).collect(joining(between));
  }

  /** Translates a reference by number. Windows are numbered after the one or more columns. */
  private String reference(int index) {
    return index < columns.size()
        ? SparkSql.name(columns.get(index))
        : new SparkWindows(this, windows.get(index - Math.max(1, columns.size()))).sql();
  }

  private String comparison(BoundExpression node) {
    String operator =
        switch (node.variant()) {
          case "COMPARE_EQUAL" -> "=";
          case "COMPARE_NOTEQUAL" -> "<>";
          case "COMPARE_LESSTHAN" -> "<";
          case "COMPARE_GREATERTHAN" -> ">";
          case "COMPARE_LESSTHANOREQUALTO" -> "<=";
          case "COMPARE_GREATERTHANOREQUALTO" -> ">=";
          case "COMPARE_DISTINCT_FROM" -> "is distinct from";
          case "COMPARE_NOT_DISTINCT_FROM" -> "is not distinct from";
          default -> throw lacks(node.variant());
        };
    BoundExpression left =
        node.variant().contains("THAN") ? node.get("left").ordered() : node.get("left");
    return "(" + sql(left) + " " + operator + " " + sql(node.get("right")) + ")";
  }

  private String cases(BoundExpression node) {
    return node.list("case_checks").stream()
        .map(
            check -> "when " + sql(check.get("when_expr")) + " then " + sql(check.get("then_expr")))
        .collect(joining(" ", "case ", " else " + sql(node.get("else_expr")) + " end"));
  }

  private String operator(BoundExpression node) {
    List<BoundExpression> parts = node.children();
    String first = sql(parts.get(0));
    String others = join(parts.subList(1, parts.size()), ", ");
    return switch (node.variant()) {
      case "OPERATOR_NOT" -> "(not " + first + ")";
      case "OPERATOR_IS_NULL" -> "(" + first + " is null)";
      case "OPERATOR_IS_NOT_NULL" -> "(" + first + " is not null)";
      case "COMPARE_IN" -> "(" + first + " in (" + others + "))";
      case "COMPARE_NOT_IN" -> "(" + first + " not in (" + others + "))";
      case "OPERATOR_COALESCE" ->
          others.isEmpty() ? first : "coalesce(" + first + ", " + others + ")";
      default -> throw lacks(node.variant().replace("OPERATOR_", ""));
    };
  }
}

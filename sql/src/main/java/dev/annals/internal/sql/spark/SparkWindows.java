package dev.annals.internal.sql.spark;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** Translates one call of a window function, with its OVER clause, into Spark's SQL. */
record SparkWindows(SparkTranslator translator, BoundExpression node) {
  private static final String AGGREGATES =
      "sum|avg|min|max|count|bool_(and|or)|(stddev|var)_(samp|pop)";

  String sql() {
    if (node.node().is("distinct")
        || !node.node().text("exclude_clause").equals("NO_OTHER")
        || !node.list("arg_orders").isEmpty()) {
      throw SparkTranslator.lacks(
          "a window with DISTINCT, EXCLUDE or an order of its own arguments");
    }
    String written =
        node.name().isEmpty()
            ? node.variant().replace("WINDOW_", "").toLowerCase(Locale.ROOT)
            : node.name();
    String name =
        switch (written) {
          case "mean" -> "avg";
          case "stddev" -> "stddev_samp";
          case "variance" -> "var_samp";
          case "count_star" -> "count";
          case "rank_dense" -> "dense_rank";
          default -> written;
        };
    String skip = node.node().is("ignore_nulls") ? " ignore nulls" : "";
    String call =
        switch (name) {
          case "row_number", "rank", "dense_rank", "percent_rank", "cume_dist" ->
              name + "()" + over(false);
          case "ntile" -> "ntile(" + count(node.children().get(0)) + ")" + over(false);
          case "lag", "lead" -> name + "(" + first() + neighbour() + ")" + skip + over(false);
          case "first_value", "last_value" -> name + "(" + first() + ")" + skip + over(true);
          default -> aggregate(name) + over(true);
        };
    return SparkSql.cast(call, node.type());
  }

  private String first() {
    return translator.sql(node.children().get(0));
  }

  private String neighbour() {
    String offset = node.node().has("offset_expr") ? count(node.get("offset_expr")) : "1";
    return ", "
        + offset
        + (node.node().has("default_expr") ? ", " + translator.sql(node.get("default_expr")) : "");
  }

  private String aggregate(String name) {
    if (!name.matches(AGGREGATES) || node.children().size() > 1) {
      throw SparkTranslator.lacks("the window function " + name);
    }
    String value = node.children().isEmpty() ? "1" : first();
    if (name.matches("min|max")) {
      node.children().forEach(BoundExpression::ordered);
    } else if (name.matches("sum|avg")) {
      // Spark's sum of integers overflows, and its mean of decimals is rounded.
      value = SparkSql.cast(value, node.type());
      if (!SparkTypes.isNumber(node.type())) {
        throw SparkTranslator.lacks(name + " of " + node.type().name());
      }
    }
    if (node.node().has("filters")) {
      value = SparkSql.onlyIf(translator.sql(node.get("filters")), value);
    }
    return name + "(" + value + ")";
  }

  /** Returns the OVER clause. For a rank, Spark requires an order and forbids a frame. */
  private String over(boolean framed) {
    List<BoundExpression> partitions = node.list("partitions");
    String order = node.list("orders").stream().map(this::order).collect(joining(", "));
    return " over ("
        + (partitions.isEmpty() ? "" : "partition by " + translator.join(partitions, ", ") + " ")
        + "order by "
        + (order.isEmpty() ? "cast(null as int)" : order)
        + (framed ? frame() : "")
        + ")";
  }

  private String order(BoundExpression by) {
    return translator.sql(by.get("expression").ordered())
        + (by.variant().equals("DESCENDING") ? " desc" : "")
        + (by.node().text("null_order").contains("FIRST") ? " nulls first" : " nulls last");
  }

  private String frame() {
    String ends = node.node().text("start") + node.node().text("end");
    if (ends.contains("GROUPS") || ends.matches(".*(PRECEDING|FOLLOWING)_RANGE.*")) {
      throw SparkTranslator.lacks("a frame of GROUPS, or of RANGE with an offset");
    }
    String unit = ends.contains("RANGE") ? " range" : " rows";
    return unit + " between " + end("start") + " and " + end("end");
  }

  private String end(String which) {
    String kind = node.node().text(which);
    String side = kind.contains("PRECEDING") ? " preceding" : " following";
    if (kind.startsWith("CURRENT_ROW")) {
      return "current row";
    }
    return (kind.startsWith("UNBOUNDED") ? "unbounded" : count(node.get(which + "_expr"))) + side;
  }

  private String count(BoundExpression rows) {
    return translator
        .text(rows)
        .orElseThrow(() -> SparkTranslator.lacks("a number of rows that varies"));
  }
}

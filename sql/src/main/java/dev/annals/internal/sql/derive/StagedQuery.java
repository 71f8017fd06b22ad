package dev.annals.internal.sql.derive;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Writes a program as one query, with a common table expression for each stage.
 *
 * @param quote quotes a name in the dialect
 * @param as the keywords between a stage's name and its query
 */
public record StagedQuery(
    UnaryOperator<String> quote, String as, Function<DerivationStep, String> expression) {
  /** DuckDB's dialect. A materialized stage would be worked out for all years and columns. */
  public static final StagedQuery DUCKDB =
      new StagedQuery(StagedQuery::quoted, "as not materialized", DerivationStep::expression);

  /** Returns the query of a program over a source, which is a quoted name or a subquery. */
  public String select(DerivationProgram program, String source) {
    StringBuilder sql = new StringBuilder();
    String from = source;
    for (List<DerivationStep> stage : program.stages()) {
      String name = quote.apply("stage " + stage.get(0).stage());
      sql.append(sql.isEmpty() ? "with " : ",\n").append(name + " " + as + " (\n  select *");
      stage.forEach(
          step ->
              sql.append(",\n    " + expression.apply(step) + " as " + quote.apply(step.column())));
      sql.append("\n  from ").append(from).append(")");
      from = name;
    }
    String result = program.result().entrySet().stream().map(this::shown).collect(joining(", "));
    return sql + (sql.isEmpty() ? "" : "\n") + "select " + result + "\nfrom " + from;
  }

  public static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private String shown(Map.Entry<String, String> column) {
    String name = quote.apply(column.getKey());
    return column.getKey().equals(column.getValue())
        ? name
        : quote.apply(column.getValue()) + " as " + name;
  }
}

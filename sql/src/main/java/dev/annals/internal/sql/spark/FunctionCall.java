package dev.annals.internal.sql.spark;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.derive.RefusedExpression;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Translates one call of a DuckDB function or operator into Spark's SQL. */
record FunctionCall(SparkTranslator translator, BoundExpression node) {
  String sql() {
    boolean onMoments =
        Stream.concat(Stream.of(node), node.children().stream())
            .anyMatch(one -> one.type().name().matches("DATE|TIME.*|INTERVAL"));
    Optional<String> sql =
        switch (name()) {
          case "least", "greatest" -> {
            node.children().forEach(BoundExpression::ordered);
            yield Optional.of(count() == 1 ? argument(0) : as(name()));
          }
          case "concat" -> Optional.of(TextCalls.concat(this, "''", 0));
          case "concat_ws" -> Optional.of(TextCalls.concat(this, argument(0), 1));
          default ->
              onMoments
                  ? MomentCalls.sql(this)
                  : TextCalls.sql(this).or(() -> NumberCalls.sql(this));
        };
    String value = sql.orElseThrow(this::lacking);
    return SparkTypes.isNumber(node.type()) ? SparkSql.cast(value, node.type()) : value;
  }

  String name() {
    return node.name();
  }

  int count() {
    return node.children().size();
  }

  BoundExpression child(int index) {
    return node.children().get(index);
  }

  String argument(int index) {
    return translator.sql(child(index));
  }

  /** Returns the text of an argument, and refuses the call if that is not a constant. */
  String constant(int index) {
    return translator
        .text(child(index))
        .orElseThrow(
            () -> SparkTranslator.lacks(name() + " whose argument " + (index + 1) + " varies"));
  }

  /** Fills a template with the call's arguments, translating only those that it uses. */
  String fill(String template) {
    return SparkSql.fill(
        template,
        IntStream.range(0, count())
            .mapToObj(i -> template.contains("@" + i) ? argument(i) : "null")
            .toArray(String[]::new));
  }

  /** Returns a call of a Spark function with this call's arguments. */
  String as(String function) {
    return function + "(" + translator.join(node.children(), ", ") + ")";
  }

  RefusedExpression lacking() {
    return SparkTranslator.lacks(
        node.children().stream()
            .map(child -> child.type().name())
            .collect(joining(", ", name() + "(", ")")));
  }
}

package dev.annals.internal.sql.derive;

import dev.annals.stages.SqlParser;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Gives new names to the columns in an expression. */
public final class ExpressionRenamer {
  private ExpressionRenamer() {}

  /** Returns the expression as it was written if it uses no renamed column, or cannot be parsed. */
  public static String rename(String expression, UnaryOperator<String> names, SqlParser parser) {
    try {
      ParsedExpression parsed =
          ParsedExpression.of(
              expression, parser.serialize(ParsedExpression.statements(expression)));
      SortedMap<Integer, String> renamed = new TreeMap<>(parsed.references());
      renamed.values().removeIf(name -> names.apply(name).equals(name));
      renamed.replaceAll((offset, name) -> names.apply(name));
      return renamed.isEmpty() ? expression : parsed.withColumns(renamed);
    } catch (RefusedExpression unparsed) {
      return expression;
    }
  }
}

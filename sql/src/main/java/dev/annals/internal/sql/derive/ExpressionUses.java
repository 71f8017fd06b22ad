package dev.annals.internal.sql.derive;

import dev.annals.internal.sql.NameComparison;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The columns and traits in an expression. Whatever is not known to be harmless is refused. */
record ExpressionUses(SortedMap<Integer, String> references, Set<ExpressionTrait> traits) {
  static final String LOCATION = "query_location";

  /** A node that is still to be examined, and the parameters of the lambdas around it. */
  private record Visit(SyntaxNode node, Set<String> parameters) {}

  static ExpressionUses of(SyntaxNode expression) {
    ExpressionUses uses =
        new ExpressionUses(new TreeMap<>(), EnumSet.noneOf(ExpressionTrait.class));
    Deque<Visit> open = new ArrayDeque<>(List.of(new Visit(expression, Set.of())));
    while (!open.isEmpty()) {
      Visit visit = open.pop();
      uses.note(visit);
      boolean takesLambda = AllowedFunctions.takesLambda(visit.node().text("function_name"));
      for (SyntaxNode child : visit.node().below().toList()) {
        boolean isLambda = takesLambda && child.text("class").equals("LAMBDA");
        open.push(
            isLambda ? body(child, visit.parameters()) : new Visit(child, visit.parameters()));
      }
    }
    return uses;
  }

  private void note(Visit visit) {
    SyntaxNode node = visit.node();
    switch (node.text("class")) {
      case "COLUMN_REF" -> reference(node, visit.parameters());
      case "FUNCTION" -> AllowedFunctions.scalar(function(node)).ifPresent(traits::add);
      case "WINDOW" -> {
        AllowedFunctions.window(function(node));
        traits.add(ExpressionTrait.WINDOW);
      }
      case "", "CONSTANT", "CAST", "TYPE", "CASE", "COMPARISON", "CONJUNCTION" -> {}
      case "OPERATOR", "BETWEEN", "COLLATE", "LAMBDA" -> {}
      case "SUBQUERY" -> throw new RefusedExpression("a derivation cannot have a subquery");
      case "STAR" ->
          throw new RefusedExpression("a derivation names its columns, without * or COLUMNS");
      default ->
          throw new RefusedExpression("a derivation cannot have parameters or column numbers");
    }
  }

  private void reference(SyntaxNode node, Set<String> parameters) {
    String name = name(node);
    if (!parameters.contains(NameComparison.fold(name))) {
      if (!node.text(LOCATION).matches("[0-9]{1,9}")) {
        throw new RefusedExpression("write " + name + " in double quotes");
      }
      references.put(
          Integer.parseInt(node.text(LOCATION)) - ParsedExpression.SELECT.length(), name);
    }
  }

  static String function(SyntaxNode node) {
    String name = node.text("function_name");
    String schema = node.text("schema");
    // The parser itself puts the functions behind EXTRACT, TRIM and the like in main.
    if (!node.text("catalog").isEmpty() || !(schema.isEmpty() || schema.equals("main"))) {
      throw new RefusedExpression("write " + name + "(...) without '" + schema + ".' before it");
    }
    return name;
  }

  private static Visit body(SyntaxNode lambda, Set<String> outer) {
    SyntaxNode head = lambda.get("lhs");
    Set<String> parameters = new HashSet<>(outer);
    for (SyntaxNode parameter : head.has("children") ? head.list("children") : List.of(head)) {
      if (!parameter.text("class").equals("COLUMN_REF")) {
        return new Visit(lambda, outer);
      }
      parameters.add(NameComparison.fold(name(parameter)));
    }
    return new Visit(lambda.get("expr"), parameters);
  }

  /** Returns the column of a reference such as a.b, in which b is a field of a struct. */
  private static String name(SyntaxNode reference) {
    return reference.object().getAsJsonArray("column_names").get(0).getAsString();
  }
}

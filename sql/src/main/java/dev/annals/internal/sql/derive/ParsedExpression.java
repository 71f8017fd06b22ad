package dev.annals.internal.sql.derive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One scalar or window expression that reads nothing but its table, as DuckDB's parser saw it.
 *
 * @param text the expression without its comments
 * @param references the name of each column that is used, by its byte offset in the text
 */
record ParsedExpression(
    String text, SortedMap<Integer, String> references, Set<ExpressionTrait> traits) {
  static final String SELECT = "select ";
  private static final String NOT_ONE = "it is not one expression";

  /**
   * Matches quoted text, in group 1, or else a comment or a Unicode space. DuckDB shortens such a
   * space, which would shift the offsets that it reports.
   */
  private static final Pattern QUOTED_OR_BLANK =
      Pattern.compile(
          "(\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|(\\$\\w*+\\$).*?\\2)"
              + "|--[^\\n\\r]*+|/\\*.*?\\*/|[\\p{Zs}\\u200b-\\u200f\\u2060\\ufeff]",
          Pattern.DOTALL);

  private static final Pattern NAME =
      Pattern.compile("\"((?:[^\"]|\"\")++)\"|[\\w$\\x{80}-\\x{10ffff}]++");

  private static final Pattern LOCATION =
      Pattern.compile("\"" + ExpressionUses.LOCATION + "\":\\d++");

  /**
   * Returns a SELECT of the text without brackets, and one with them. The two parse alike only if
   * the text is one expression.
   */
  static List<String> statements(String written) {
    String text = withoutComments(written).replace('\0', ' ');
    return List.of(SELECT + text, SELECT + "(" + text + ")");
  }

  /** Reads an expression from the syntax trees of its two {@link #statements}. */
  static ParsedExpression of(String written, List<String> trees) {
    String text = withoutComments(written);
    if (text.isEmpty() || text.contains("\0")) {
      throw new RefusedExpression(
          text.isEmpty() ? "its expression is empty" : "it holds a NUL character");
    }
    List<SyntaxNode> items =
        SyntaxNode.read(trees.get(0)).list("statements").stream()
            .flatMap(statement -> statement.get("node").list("select_list").stream())
            .toList();
    if (items.size() != 1) {
      throw new RefusedExpression(NOT_ONE);
    }
    ExpressionUses uses = ExpressionUses.of(items.get(0));
    if (!withoutLocations(trees.get(0)).equals(withoutLocations(trees.get(1)))) {
      throw new RefusedExpression(NOT_ONE);
    }
    return new ParsedExpression(text, uses.references(), uses.traits());
  }

  /** Returns the text with these columns in place of the references at these byte offsets. */
  String withColumns(SortedMap<Integer, String> columns) {
    byte[] bytes = text.getBytes(UTF_8);
    StringBuilder renamed = new StringBuilder();
    int done = 0;
    for (Map.Entry<Integer, String> column : columns.entrySet()) {
      int start = new String(bytes, 0, column.getKey(), UTF_8).length();
      Matcher name = NAME.matcher(text).region(start, text.length());
      if (!name.lookingAt() || !unquoted(name).equals(references.get(column.getKey()))) {
        throw new RefusedExpression(
            "write " + references.get(column.getKey()) + " in double quotes");
      }
      renamed.append(text, done, start).append(StagedQuery.quoted(column.getValue()));
      done = name.end();
    }
    return renamed.append(text, done, text.length()).toString();
  }

  private static String unquoted(Matcher name) {
    return name.group(1) == null ? name.group() : name.group(1).replace("\"\"", "\"");
  }

  private static String withoutLocations(String tree) {
    return LOCATION.matcher(tree).replaceAll("");
  }

  static String withoutComments(String written) {
    return QUOTED_OR_BLANK
        .matcher(written)
        .replaceAll(found -> found.group(1) == null ? " " : "$1")
        .strip();
  }
}

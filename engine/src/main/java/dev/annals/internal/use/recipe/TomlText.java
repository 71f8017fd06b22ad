package dev.annals.internal.use.recipe;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes TOML with one row of a list on each line, so that a change shows as one line of a diff.
 * Jackson's writer puts a whole list on one line.
 */
final class TomlText {
  private final StringBuilder text = new StringBuilder();
  private String waitingHeader = "";

  void comment(String line) {
    text.append("# ").append(line).append('\n');
  }

  /** Begins a table, which is left out if it gets no value. */
  void table(String... keys) {
    waitingHeader = Stream.of(keys).map(TomlText::key).collect(joining(".", "\n[", "]\n"));
  }

  /** Writes text, a number, a truth value, or a list or map of such, unless it has no element. */
  void put(String key, Object value) {
    if (!value.equals(List.of()) && !value.equals(Map.of())) {
      line(key, value instanceof String lines && isBlock(lines) ? block(lines) : inline(value));
    }
  }

  /** Writes a list with an element on each line, unless it is empty. */
  void putRows(String key, Collection<?> rows) {
    if (!rows.isEmpty()) {
      line(
          key,
          rows.stream().map(row -> "  " + inline(row) + ",\n").collect(joining("", "[\n", "]")));
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private void line(String key, String value) {
    text.append(waitingHeader).append(key(key)).append(" = ").append(value).append('\n');
    waitingHeader = "";
  }

  private static String inline(Object value) {
    if (value instanceof Map<?, ?> table) {
      return table.entrySet().stream()
          .map(one -> key(one.getKey().toString()) + " = " + inline(one.getValue()))
          .collect(joining(", ", "{ ", " }"));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(TomlText::inline).collect(joining(", ", "[", "]"));
    }
    return value instanceof String string ? quoted(string) : value.toString();
  }

  private static String key(String name) {
    return name.matches("[A-Za-z0-9_-]+") ? name : quoted(name);
  }

  private static boolean isBlock(String value) {
    return value.contains("\n")
        && !value.contains("'''")
        && !value.endsWith("'")
        && value.chars().noneMatch(c -> c != '\n' && c != '\t' && Character.isISOControl(c));
  }

  private static String block(String lines) {
    return "'''\n" + lines + "'''";
  }

  private static String quoted(String value) {
    if ((value.contains("\\") || value.contains("\""))
        && value.chars().noneMatch(c -> c == '\'' || Character.isISOControl(c))) {
      return "'" + value + "'";
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      quoted.append(
          switch (c) {
            case '"', '\\' -> "\\" + c;
            case '\n' -> "\\n";
            case '\t' -> "\\t";
            default -> Character.isISOControl(c) ? "\\u" + HexFormat.of().toHexDigits(c) : "" + c;
          });
    }
    return quoted.append('"').toString();
  }
}

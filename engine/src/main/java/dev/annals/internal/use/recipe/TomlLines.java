package dev.annals.internal.use.recipe;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The line of each key and array element in valid TOML, which Jackson's tree does not keep. */
final class TomlLines {
  private static final Pattern TOKEN =
      Pattern.compile(
          "#[^\\n]*+"
              + "|\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"{3,5}|'''.*?'{3,5}"
              + "|\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'"
              + "|[\\[\\]{}=,.\\n]|[^\\s\\[\\]{}=,.#]++",
          Pattern.DOTALL);

  private record Token(String text, int line) {}

  private final Deque<Token> tokens = new ArrayDeque<>();
  private final Map<List<String>, Integer> lines = new HashMap<>();

  /** How many tables each array of tables has so far. */
  private final Map<List<String>, Integer> counts = new HashMap<>();

  TomlLines(String toml) {
    int line = 1;
    for (Matcher found = TOKEN.matcher(toml); found.find(); ) {
      if (!found.group().startsWith("#")) {
        tokens.add(new Token(found.group(), line));
      }
      line += (int) found.group().chars().filter(c -> c == '\n').count();
    }
    List<String> table = List.of();
    while (!tokens.isEmpty()) {
      if (skip("[")) {
        table = header();
      } else if (!skip("\n")) {
        value(key(table));
      }
    }
  }

  /**
   * Returns the line of a path of keys and indexes, or else that of the nearest thing around it.
   */
  int of(List<String> path) {
    return path.isEmpty() ? 1 : lines.getOrDefault(path, of(path.subList(0, path.size() - 1)));
  }

  static List<String> child(List<String> path, Object step) {
    return Stream.concat(path.stream(), Stream.of(step.toString())).toList();
  }

  private List<String> header() {
    int line = tokens.element().line();
    boolean isArray = skip("[");
    List<String> path = key(List.of());
    if (isArray) {
      skip("]");
      path = child(path, counts.merge(path, 1, Integer::sum) - 1);
    }
    lines.put(path, line);
    return path;
  }

  /** Reads a dotted key, and the sign that ends it. */
  private List<String> key(List<String> within) {
    List<String> path = within;
    do {
      path = counts.containsKey(path) ? child(path, counts.get(path) - 1) : path;
      Token name = tokens.remove();
      path = child(path, name.text().replaceFirst("^([\"'])(.*)\\1$", "$2"));
      lines.putIfAbsent(path, name.line());
    } while (tokens.remove().text().equals("."));
    return path;
  }

  private void value(List<String> path) {
    lines.putIfAbsent(path, tokens.element().line());
    if (skip("[")) {
      for (int index = 0; hasMoreBefore("]"); index++) {
        value(child(path, index));
      }
    } else if (skip("{")) {
      while (hasMoreBefore("}")) {
        value(key(path));
      }
    } else {
      do {
        tokens.remove();
      } while (!tokens.isEmpty() && !Set.of(",", "]", "}", "\n").contains(tokens.element().text()));
    }
  }

  private boolean hasMoreBefore(String end) {
    while (Set.of(",", "\n").contains(tokens.element().text())) {
      tokens.remove();
    }
    return !skip(end);
  }

  private boolean skip(String sign) {
    return !tokens.isEmpty() && tokens.element().text().equals(sign) && tokens.poll() != null;
  }
}

package dev.annals.internal.sql.spark;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.classes.StoredType;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pieces of Spark's SQL. jOOQ has no dialect for it, and would not escape its backslashes. */
final class SparkSql {
  private static final Pattern PLACE = Pattern.compile("@(\\d)");
  private static final Pattern CONSTANT = Pattern.compile("[0-9]++[LD]?|'[^']*+'|null");
  private static final Pattern NAME = Pattern.compile("@\\d|`[^`]*+`");

  /**
   * What would end a literal, or a statement for whoever splits a script, or start a variable that
   * Spark substitutes even within quotes, or a place in a template.
   */
  private static final Pattern SPECIAL =
      Pattern.compile("[';\\p{Cc}\\p{Zl}\\p{Zp}]|\\$(?=\\{)|@(?=\\d)");

  private static final Pattern NOT_IN_BACKTICKS =
      Pattern.compile(SPECIAL.pattern() + "|[\"`\\\\]|--|/\\*");

  private SparkSql() {}

  /**
   * An expression from a template, whose {@code @0}, {@code @1} stand for the parts. A part that it
   * repeats is still written and worked out once.
   */
  static String fill(String template, String... parts) {
    List<Integer> uses =
        PLACE.matcher(template).results().map(place -> Integer.valueOf(place.group(1))).toList();
    List<Integer> varying =
        uses.stream().distinct().filter(i -> !CONSTANT.matcher(parts[i]).matches()).toList();
    if (varying.stream()
        .allMatch(i -> Collections.frequency(uses, i) == 1 || NAME.matcher(parts[i]).matches())) {
      return put(template, i -> parts[i]);
    }
    // The lambda names no column, so its parameter hides none.
    boolean one = varying.size() == 1;
    String bound =
        one
            ? parts[varying.get(0)]
            : varying.stream()
                .map(i -> "'p" + i + "', " + parts[i])
                .collect(joining(", ", "named_struct(", ")"));
    String body = put(template, i -> !varying.contains(i) ? parts[i] : one ? "v" : "v.p" + i);
    return "transform(array(" + bound + "), v -> " + body + ")[0]";
  }

  static String literal(String text) {
    return "'"
        + SPECIAL
            .matcher(text.replace("\\", "\\\\"))
            .replaceAll(c -> String.format(Locale.ROOT, "\\\\u%04x", (int) c.group().charAt(0)))
        + "'";
  }

  static String name(String name) {
    String quoted = "`" + name.replace("`", "``") + "`";
    return NOT_IN_BACKTICKS.matcher(name).find() ? "identifier(" + literal(quoted) + ")" : quoted;
  }

  /** Whether the whole text matches the pattern. */
  static String matches(String text, String regex) {
    return "(" + text + " rlike " + literal("^(?:" + regex + ")\\z") + ")";
  }

  /** The value where the condition holds, and NULL elsewhere. */
  static String onlyIf(String holds, String value) {
    return "case when " + holds + " then " + value + " end";
  }

  static String cast(String value, StoredType type) {
    return "cast(" + value + " as " + SparkTypes.of(type) + ")";
  }

  /** Unlike a cast, it does the same whether or not ANSI mode is on. */
  static String tryCast(String value, StoredType type) {
    return "try_" + cast(value, type);
  }

  static String nothing(StoredType type) {
    return cast("null", type);
  }

  /** A constant from the text that DuckDB prints for it. */
  static String constant(Optional<String> printed, StoredType type) {
    if (printed.isEmpty()) {
      return nothing(type);
    }
    String text = printed.get();
    String signed = text.startsWith("-") ? "(%s)" : "%s";
    return switch (SparkTypes.of(type)) {
      case "string" -> literal(text);
      case "boolean" -> text;
      case "int" -> signed.replace("%s", text);
      case "bigint" -> signed.replace("%s", text + "L");
      default -> cast(literal(text), type);
    };
  }

  private static String put(String template, IntFunction<String> part) {
    return PLACE
        .matcher(template)
        .replaceAll(
            place -> Matcher.quoteReplacement(part.apply(Integer.parseInt(place.group(1)))));
  }
}

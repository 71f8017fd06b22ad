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

/** Builds and quotes Spark's SQL, for which jOOQ has no dialect that escapes backslashes. */
final class SparkSql {
  private static final Pattern PLACE = Pattern.compile("@(\\d)");
  private static final Pattern CONSTANT = Pattern.compile("[0-9]++[LD]?|'[^']*+'|null");
  private static final Pattern NAME = Pattern.compile("@\\d|`[^`]*+`");

  /**
   * The characters that a literal must escape: quotes, control characters, the semicolon at which
   * scripts are split, Spark's variables, and the placeholders of {@link #fill}.
   */
  private static final Pattern SPECIAL =
      Pattern.compile("[';\\p{Cc}\\p{Zl}\\p{Zp}]|\\$(?=\\{)|@(?=\\d)");

  private static final Pattern NOT_IN_BACKTICKS =
      Pattern.compile(SPECIAL.pattern() + "|[\"`\\\\]|--|/\\*");

  private SparkSql() {}

  /**
   * Fills a template, in which {@code @0} and {@code @1} stand for the parts. A part that the
   * template repeats is still written and worked out once.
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

  /** Returns the condition that the whole text matches a regular expression. */
  static String matches(String text, String regex) {
    return "(" + text + " rlike " + literal("^(?:" + regex + ")\\z") + ")";
  }

  /** Returns an expression that is the value where the condition holds, and NULL elsewhere. */
  static String onlyIf(String holds, String value) {
    return "case when " + holds + " then " + value + " end";
  }

  static String cast(String value, StoredType type) {
    return "cast(" + value + " as " + SparkTypes.of(type) + ")";
  }

  /** Returns a try_cast, which unlike a cast does the same with ANSI mode on or off. */
  static String tryCast(String value, StoredType type) {
    return "try_" + cast(value, type);
  }

  static String nothing(StoredType type) {
    return cast("null", type);
  }

  /** Returns a Spark constant for the text that DuckDB prints for a value, or NULL for none. */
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

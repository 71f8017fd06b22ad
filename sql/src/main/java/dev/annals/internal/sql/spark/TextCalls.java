package dev.annals.internal.sql.spark;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.classes.StoredType;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates functions of text for Spark. */
final class TextCalls {
  /** Regular expressions that mean the same to DuckDB and to Java, but for the dollar sign. */
  private static final Pattern SHARED_REGEX =
      Pattern.compile(
          "(?:\\\\[dDwW\\p{Punct}]|\\[\\^?+(?:\\\\[dw\\p{Punct}]|[^\\[\\]\\\\&])++]"
              + "|\\((?:\\?:|(?!\\?))|\\{\\d+,?\\d*}|[^\\\\\\[({])*+");

  private static final Pattern END = Pattern.compile("(\\\\.|\\[(?:\\\\.|[^]])*+])|\\$");

  /** A template of DuckDB's upper, which turns each letter into exactly one letter. */
  private static final String UPPER = "upper(translate(@0, 'ß', 'ẞ'))";

  private static final String LOWER = "lower(translate(@0, 'İΣ', 'iσ'))";

  private TextCalls() {}

  static Optional<String> sql(FunctionCall call) {
    if (call.count() == 2 && call.name().equals("array_extract")) {
      return splitPart(call);
    }
    return call.count() > 0 && call.child(0).type().equals(StoredType.VARCHAR)
        ? Optional.ofNullable(template(call)).map(call::fill)
        : Optional.empty();
  }

  /** Joins the call's arguments from the index {@code first} on, skipping those that are NULL. */
  static String concat(FunctionCall call, String separator, int first) {
    return IntStream.range(first, call.count())
        .mapToObj(i -> SparkTexts.printed(call.translator().cell(call.child(i))))
        .collect(joining(", ", "concat_ws(" + separator + ", ", ")"));
  }

  private static @Nullable String template(FunctionCall call) {
    boolean alone = call.count() == 1;
    return switch (call.name()) {
      case "||" -> "(@0 || @1)";
      case "upper", "ucase" -> UPPER;
      case "lower", "lcase" -> LOWER;
      case "length", "len", "char_length", "character_length" -> "length(@0)";
      case "strlen" -> "octet_length(@0)";
      case "md5" -> "md5(@0)";
      case "sha256" -> "sha2(@0, 256)";
      case "replace" -> "replace(@0, @1, @2)";
      case "repeat" -> "repeat(@0, cast(@1 as int))";
      case "lpad", "rpad" -> call.name() + "(@0, @1, @2)";
      case "contains" -> "contains(@0, @1)";
      case "starts_with", "prefix", "^@" -> "startswith(@0, @1)";
      case "ends_with", "suffix" -> "endswith(@0, @1)";
      case "instr", "strpos", "position" -> "instr(@0, @1)";
      case "trim" -> alone ? SparkTexts.trim("@0") : "btrim(@0, @1)";
      case "ltrim" -> alone ? without("^\\p{Zs}+") : "trim(leading @1 from @0)";
      case "rtrim" -> alone ? without("\\p{Zs}+\\z") : "trim(trailing @1 from @0)";
      case "left", "right" -> call.name() + "(@0, cast(if(@1 < 0, length(@0) + @1, @1) as int))";
      case "substr", "substring" -> substring(call);
      case "~~" -> like("@0", "like", "@1");
      case "!~~" -> like("@0", "not like", "@1");
      case "~~*" -> like(LOWER, "like", SparkSql.fill(LOWER, "@1"));
      case "!~~*" -> like(LOWER, "not like", SparkSql.fill(LOWER, "@1"));
      default -> call.name().startsWith("regexp_") ? regexp(call) : null;
    };
  }

  /** Translates substr. A start below 1 and a length below 0 mean other things to Spark. */
  private static String substring(FunctionCall call) {
    boolean plain =
        IntStream.range(1, call.count())
            .allMatch(
                i -> call.translator().text(call.child(i)).orElse("").matches("[1-9][0-9]{0,8}"));
    String length = call.count() == 2 ? "2147483647L" : "@2";
    if (plain) {
      return "substr(@0, cast(@1 as int), cast(" + length + " as int))";
    }
    String start = "if(@1 < 0, length(@0) + @1, @1 - 1)";
    return SparkSql.fill(
        "substr(left(@0, cast(least(greatest(@1, @1 + @2), length(@0)) + 0 * @2 as int)),"
            + " cast(greatest(least(@1, @1 + @2), 0) + 1 + 0 * @1 as int))",
        "@0",
        start,
        length);
  }

  /** Translates LIKE, in which DuckDB has no escape character and Spark always has one. */
  private static String like(String text, String operator, String pattern) {
    return "(" + text + " " + operator + " replace(" + pattern + ", '!', '!!') escape '!')";
  }

  private static @Nullable String regexp(FunctionCall call) {
    String written = call.count() < 2 ? "[" : call.constant(1);
    if (!SHARED_REGEX.matcher(written).matches()) {
      throw SparkTranslator.lacks("the regular expression " + written);
    }
    String regex =
        "(?d)" + END.matcher(written).replaceAll(c -> c.group(1) == null ? "\\\\z" : "$1");
    return switch (call.name() + call.count()) {
      case "regexp_matches2" -> "(@0 rlike " + SparkSql.literal(regex) + ")";
      case "regexp_full_match2" -> SparkSql.matches("@0", regex);
      case "regexp_extract2" -> "regexp_extract(@0, " + SparkSql.literal(regex) + ", 0)";
      case "regexp_extract3" ->
          call.child(2).type().isNumber()
              ? "regexp_extract(@0, " + SparkSql.literal(regex) + ", @2)"
              : null;
      case "regexp_replace4" ->
          call.constant(3).equals("g")
                  && call.constant(2).matches("[^\\\\$]*")
                  && !Pattern.compile(regex).matcher("").find()
              ? "regexp_replace(@0, " + SparkSql.literal(regex) + ", @2)"
              : null;
      default -> null;
    };
  }

  /** Translates split_part, which DuckDB's plan shows as an element of a split. */
  private static Optional<String> splitPart(FunctionCall call) {
    FunctionCall split = new FunctionCall(call.translator(), call.child(0));
    if (!split.name().matches("split|str(ing)?_split") || split.constant(1).isEmpty()) {
      return Optional.empty();
    }
    String pieces =
        split.fill("split(@0, " + SparkSql.literal(Pattern.quote(split.constant(1))) + ")");
    return Optional.of(
        "try_element_at(" + pieces + ", nullif(cast(" + call.argument(1) + " as int), 0))");
  }

  private static String without(String regex) {
    return "regexp_replace(@0, " + SparkSql.literal(regex) + ", '')";
  }
}

package dev.annals.internal.sql.spark;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Imitates DuckDB's strptime on Spark with a regular expression. Spark's own date patterns accept
 * other texts, and may throw.
 */
final class StrptimePattern {
  private static final Pattern PIECE = Pattern.compile("%(.)|(\\s+)|[^%\\s]+");
  private static final String MONTHS =
      "january|february|march|april|may|june|july|august|september|october|november|december";
  private static final String DAYS = "monday|tuesday|wednesday|thursday|friday|saturday|sunday";

  private final StringBuilder regex = new StringBuilder();

  /** The strptime letter, such as Y, of each group of the regular expression. */
  private final List<Character> fields = new ArrayList<>();

  private StrptimePattern(String pattern) {
    for (MatchResult piece : PIECE.matcher(pattern).results().toList()) {
      if (piece.group(1) != null) {
        fields.add(piece.group(1).charAt(0));
        regex.append("(" + shape(piece.group(1).charAt(0)) + ")");
      } else {
        regex.append(piece.group(2) != null ? "\\s++" : Pattern.quote(piece.group()));
      }
    }
  }

  /** Returns an expression for the timestamp that the text spells in the pattern, or NULL. */
  static String parse(String text, String pattern) {
    StrptimePattern format = new StrptimePattern(pattern);
    String plausible = "(?d)(?=.*[0-9]{" + (pattern.contains("%Y") ? 4 : 1) + "}.*\\z)";
    String groups =
        IntStream.rangeClosed(1, format.fields.size()).mapToObj(i -> "$" + i).collect(joining("/"));
    String whole = SparkSql.literal(plausible + "^\\s*+" + format.regex + "\\s*+\\z");
    String split = "split(regexp_replace(@0, " + whole + ", '" + groups + "'), '/')";
    return SparkSql.fill(
        SparkSql.onlyIf("@0 rlike " + whole, SparkSql.fill(format.timestamp(), split)), text);
  }

  private static String shape(char field) {
    return switch (field) {
      case 'Y' -> "[0-9]{1,4}+";
      case 'j', 'g' -> "[0-9]{1,3}+";
      case 'f' -> "[0-9]{1,6}+";
      case 'p' -> "(?i:am|pm)";
      case 'B' -> "(?i:" + MONTHS + ")";
      case 'b' -> "(?i:" + shortened(MONTHS) + ")";
      case 'A' -> "(?i:" + DAYS + ")";
      case 'a' -> "(?i:" + shortened(DAYS) + ")";
      default -> "[0-9]{1,2}+";
    };
  }

  /** Returns a template that makes the timestamp from @0, the array of the matched groups. */
  private String timestamp() {
    String timestamp =
        "try_cast(format_string('%04d-%02d-%02d %02d:%02d:%02d.%s', "
            + String.join(
                ", ",
                value("Yy", "1900"),
                value("mbB", "1"),
                value("d", "1"),
                hour(),
                value("M", "0"),
                value("S", "0"),
                value("fg", "'0'"))
            + ") as timestamp_ntz)";
    if (!fields.contains('j') || !Collections.disjoint(fields, List.of('m', 'b', 'B', 'd'))) {
      return timestamp;
    }
    String day = value("j", "");
    return SparkSql.onlyIf(
        day + " between 1 and 366", timestamp + " + make_dt_interval(" + day + " - 1)");
  }

  private String hour() {
    String hour = value("HI", "0");
    return fields.contains('p')
        ? SparkSql.onlyIf(hour + " <= 12", hour + " % 12 + " + value("p", ""))
        : hour;
  }

  /** Returns the value of the last of these fields in the pattern, or else the default. */
  private String value(String letters, String otherwise) {
    int last = letters.chars().map(letter -> fields.lastIndexOf((char) letter)).max().orElse(-1);
    if (last < 0) {
      return otherwise;
    }
    String text = "@0[" + last + "]";
    String number = "try_cast(" + text + " as int)";
    return switch (fields.get(last)) {
      case 'y' -> "(" + number + " + if(" + number + " < 69, 2000, 1900))";
      case 'b', 'B' ->
          "((locate(lower(left(" + text + ", 3)), '" + shortened(MONTHS) + "') + 3) div 4)";
      case 'I' -> SparkSql.onlyIf(number + " between 1 and 12", number);
      case 'p' -> "if(lower(" + text + ") = 'pm', 12, 0)";
      case 'f', 'g' -> text;
      default -> number;
    };
  }

  private static String shortened(String names) {
    return names.replaceAll("([a-z]{3})[a-z]*", "$1");
  }
}

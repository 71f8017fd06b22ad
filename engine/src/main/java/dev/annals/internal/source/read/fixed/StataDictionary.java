package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.SourceCodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dictionaries of Stata's {@code infile} and {@code infix}. */
final class StataDictionary {
  private static final Pattern HEAD =
      Pattern.compile("(?im)^\\h*+(?:(infix)\\h++|infile\\h++)?dictionary\\b");
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*+(?:(?<comment>/\\*|\\*|//)|(?<token>`\"|\"[^\"\\r\\n]*+\""
              + "|_\\w++\\h*+\\([^)\\r\\n]*+\\)|%[\\w.,]++|[\\p{L}\\p{N}_]++|\\S))");
  private static final Pattern DIRECTIVE =
      Pattern.compile("_(column|skip|lines|line|newline|lrecl|first\\w*)\\h*(?:\\((.*)\\))?");
  private static final Pattern TYPE = Pattern.compile("byte|int|long|float|double|str(L|[0-9]*)");
  private static final Pattern FORMAT = Pattern.compile("%([0-9]*)(?:[.,]([0-9]+))?([efgsS])");
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");

  private final String text;
  private final Matcher tokens;
  private final List<FixedField> fields = new ArrayList<>();
  private String next = "";
  private int at;
  private long column = 1;
  private long line = 1;
  private int lines = 1;
  private int firstLine = 1;
  private int lineLength;

  private StataDictionary(String text, int from) {
    this.text = text;
    tokens = TOKEN.matcher(text);
    at = from;
    take();
  }

  static FixedLayout parse(String text) {
    Matcher head = HEAD.matcher(text);
    int brace = head.find() ? text.indexOf('{', head.end()) : -1;
    if (brace < 0) {
      throw new UnreadableSource(
          "it has no line that begins with dictionary, infile dictionary or infix dictionary, and"
              + " then {");
    }
    StataDictionary dictionary = new StataDictionary(text, brace + 1);
    while (!dictionary.next.equals("}")) {
      FixedLayout.checkRoom(dictionary.fields.size());
      if (head.group(1) == null) {
        dictionary.readInfileEntry();
      } else {
        dictionary.readInfixEntry();
      }
    }
    return dictionary.layout();
  }

  private FixedLayout layout() {
    int used = fields.stream().mapToInt(field -> field.place().line() + 1).max().orElse(1);
    if (lines > FixedLayout.MAX_LINES || lineLength > FixedLayout.MAX_RECORD) {
      throw new UnreadableSource("its records are longer than Annals reads");
    }
    return FixedLayout.flat(
        fields,
        new FixedLayout.Framing(
            UTF_8, Math.max(0, firstLine - 1), Math.max(lines, used), lineLength, true));
  }

  /** A directive, or {@code [type] name[:labels] %format ["label"]}. */
  private void readInfileEntry() {
    Matcher directive = DIRECTIVE.matcher(next);
    if (directive.matches()) {
      obey(
          directive.group(1),
          directive.group(2) == null
              ? 1
              : FixedLayout.count(directive.group(2), "_" + directive.group(1)));
      take();
      return;
    }
    String type = TYPE.matcher(next).matches() ? take() : "";
    String name = expect(NAME, "a variable's name");
    if (accept(":")) {
      expect(NAME, "the name of the value labels of " + name);
    }
    Matcher format =
        FORMAT.matcher(next.startsWith("%") ? expect(FORMAT, "a format such as %5f") : "");
    boolean formatted = format.matches();
    String width =
        formatted && !format.group(1).isEmpty() ? format.group(1) : type.replaceAll("\\D", "");
    if (width.isEmpty()) {
      throw new UnreadableSource(
          name + " has no width, such as %5f, so the dictionary is not of fixed width");
    }
    FixedField.Place place =
        FixedField.Place.of(name, line, column, FixedLayout.count(width, "the width of " + name));
    boolean isText =
        type.startsWith("str")
            || (type.isEmpty() && formatted && format.group(3).equalsIgnoreCase("s"));
    int decimals =
        isText || !formatted || format.group(2) == null
            ? 0
            : FixedLayout.count(format.group(2), "the decimals of " + name);
    add(name, place, isText ? "str" : type, decimals);
    column += place.width();
  }

  private void obey(String directive, int number) {
    switch (directive) {
      case "column" -> column = number;
      case "skip" -> column += number;
      case "lines" -> lines = number;
      case "lrecl" -> lineLength = number;
      case "line" -> goToLine(number);
      case "newline" -> goToLine(line + number);
      default -> firstLine = number;
    }
  }

  private void goToLine(long number) {
    line = number;
    column = 1;
    lines = (int) Math.max(lines, Math.min(number, FixedLayout.MAX_LINES + 1));
  }

  /**
   * {@code 2 lines}, {@code 3 firstlineoffile}, {@code 2:}, {@code /}, or {@code [type] name
   * [2:]5[-8]}.
   */
  private void readInfixEntry() {
    if (accept("/")) {
      goToLine(line + 1);
    } else if (DIGITS.matcher(next).matches()) {
      int number = number("a count");
      String word =
          expect(Pattern.compile(":|lines?|first\\w*"), "lines, firstlineoffile or a colon");
      obey(word.equals(":") ? "line" : word.startsWith("line") ? "lines" : word, number);
    } else {
      String type = TYPE.matcher(next).matches() ? take() : "";
      String name = expect(NAME, "a variable's name");
      int start = number("the position of " + name);
      if (accept(":")) {
        goToLine(start);
        start = number("the position of " + name);
      }
      int end = accept("-") ? number("the last position of " + name) : start;
      add(name, FixedField.Place.of(name, line, start, end - start + 1L), type, 0);
    }
  }

  private void add(String name, FixedField.Place place, String type, int decimals) {
    String label = next.length() > 1 && next.startsWith("\"") ? take() : "\"\"";
    Uniclass uniclass = PlainClass.NUMERIC;
    if (type.startsWith("str")) {
      uniclass = PlainClass.CHARACTER;
    } else if (decimals > 0 || Set.of("byte", "int", "long").contains(type)) {
      uniclass = FixedField.numberClass(place.width(), decimals);
    }
    fields.add(
        new FixedField(
            name,
            place,
            uniclass,
            decimals,
            label.substring(1, label.length() - 1).replace('\u00a0', ' ').strip(),
            SourceCodes.NONE));
  }

  private int number(String what) {
    return FixedLayout.count(expect(DIGITS, what), what);
  }

  private boolean accept(String token) {
    boolean found = next.equals(token);
    if (found) {
      take();
    }
    return found;
  }

  private String expect(Pattern pattern, String what) {
    if (!pattern.matcher(next).matches()) {
      throw new UnreadableSource(
          "line " + text.substring(0, at).lines().count() + " has ",
          MarkedText.quoted(Phrases.cut(next, 40)),
          " in place of " + what);
    }
    return take();
  }

  /** Returns the next token, and finds the one after it. A label is one token, in plain quotes. */
  private String take() {
    String taken = next;
    while (true) {
      if (!tokens.region(at, text.length()).lookingAt()) {
        throw cutShort();
      }
      at = tokens.end();
      String comment = tokens.group("comment");
      if (comment == null) {
        break;
      }
      passTo(comment.equals("/*") ? "*/" : "\n");
    }
    next = tokens.group("token");
    if (next.equals("`\"")) {
      next = '"' + passTo("\"'") + '"';
    }
    return taken;
  }

  /** Moves past a closing mark, and returns what stood before it. */
  private String passTo(String mark) {
    int end = text.indexOf(mark, at);
    if (end < 0) {
      throw cutShort();
    }
    String passed = text.substring(at, end);
    at = end + mark.length();
    return passed;
  }

  private static UnreadableSource cutShort() {
    return new UnreadableSource("it ends before its closing }, so it may be cut short");
  }
}

package dev.annals.internal.sql.classes;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a class as a user wrote it. */
public final class UniclassParser {
  private static final Pattern CALL = Pattern.compile("(\\w+)\\s*\\((.*)\\)");
  private static final Pattern DIGITS = Pattern.compile("(\\d{1,3})(?:\\s*,\\s*(\\d{1,3}))?");
  private static final Pattern STRPTIME = Pattern.compile("[^%]*+(?:%[aAbBdfgHIjmMpSyY][^%]*+)++");

  private UniclassParser() {}

  /** One example of each kind of class. */
  public static List<String> examples() {
    return Stream.concat(
            Stream.of(PlainClass.values()).map(PlainClass::text),
            Stream.of(
                "factor",
                "code(2)",
                "decimal(12,2)",
                "date(%d/%m/%Y)",
                "date(sas)",
                "date(stata)",
                "date(spss)",
                "date(excel)"))
        .toList();
  }

  /** The class that the text names, in any letter case. */
  public static Optional<Uniclass> parse(String text) {
    Matcher call = CALL.matcher(text.strip());
    if (!call.matches()) {
      return text.strip().equalsIgnoreCase("factor")
          ? Optional.of(new Uniclass.Factor(List.of()))
          : plain(text.strip()).map(Uniclass.class::cast);
    }
    String argument = call.group(2).strip();
    return switch (call.group(1).toLowerCase(Locale.ROOT)) {
      case "code" -> code(argument);
      case "decimal" -> decimal(argument);
      case "date" -> told(PlainClass.DATE, argument);
      case "datetime" -> told(PlainClass.DATETIME, argument);
      case "time" -> told(PlainClass.TIME, argument);
      default -> Optional.empty();
    };
  }

  private static Optional<PlainClass> plain(String name) {
    return Stream.of(PlainClass.values())
        .filter(plain -> plain.text().equalsIgnoreCase(name))
        .findAny();
  }

  private static Optional<Uniclass> code(String argument) {
    int width = argument.matches("\\d{1,3}") ? Integer.parseInt(argument) : 0;
    return width >= 1 && width <= Uniclass.Code.MAX_WIDTH
        ? Optional.of(new Uniclass.Code(width))
        : Optional.empty();
  }

  private static Optional<Uniclass> decimal(String argument) {
    Matcher digits = DIGITS.matcher(argument);
    if (!digits.matches()) {
      return Optional.empty();
    }
    int precision = Integer.parseInt(digits.group(1));
    int scale = digits.group(2) == null ? 0 : Integer.parseInt(digits.group(2));
    boolean valid =
        precision >= 1 && precision <= Uniclass.Decimal.MAX_PRECISION && scale <= precision;
    return valid ? Optional.of(new Uniclass.Decimal(precision, scale)) : Optional.empty();
  }

  private static Optional<Uniclass> told(PlainClass base, String argument) {
    for (ProgramEpoch epoch : ProgramEpoch.values()) {
      if (epoch.name().equalsIgnoreCase(argument)) {
        return Optional.of(new Uniclass.Counted(base, epoch));
      }
    }
    return STRPTIME.matcher(argument).matches()
        ? Optional.of(new Uniclass.Formatted(base, argument))
        : Optional.empty();
  }
}

package dev.annals.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine;

/** Reads an enum's constant as the command line spells it: {@code across-files}. */
final class EnumSpelling {
  private EnumSpelling() {}

  static <E extends Enum<E>> CommandLine.ITypeConverter<E> of(Class<E> type) {
    List<E> all = List.of(type.getEnumConstants());
    return text ->
        all.stream()
            .filter(constant -> spell(constant).equalsIgnoreCase(text))
            .findAny()
            .orElseThrow(
                () ->
                    new CommandLine.TypeConversionException(
                        "'"
                            + text
                            + "' is not one of "
                            + all.stream().map(EnumSpelling::spell).collect(joining(", "))));
  }

  static String spell(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

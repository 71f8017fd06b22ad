package dev.annals.cli;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.message.Phrases;
import java.util.List;
import picocli.CommandLine;

/** Reads an enum's constant as the command line spells it: {@code across-files}. */
final class EnumSpelling {
  private EnumSpelling() {}

  static <E extends Enum<E>> CommandLine.ITypeConverter<E> of(Class<E> type) {
    List<E> all = List.of(type.getEnumConstants());
    return text ->
        all.stream()
            .filter(constant -> Phrases.spelled(constant).equalsIgnoreCase(text))
            .findAny()
            .orElseThrow(
                () ->
                    new CommandLine.TypeConversionException(
                        "'"
                            + text
                            + "' is not one of "
                            + all.stream().map(Phrases::spelled).collect(joining(", "))));
  }
}

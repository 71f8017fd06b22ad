package dev.annals.internal.base.message;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;

/** Commands for the user to paste. */
public final class ShellCommands {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  private ShellCommands() {}

  /**
   * An {@code annals} command, quoted for this system's shell. A launcher says what it is called.
   */
  public static String command(List<String> arguments) {
    return Stream.concat(
            Stream.of(System.getProperty("annals.command", "annals")), arguments.stream())
        .map(ShellCommands::quoted)
        .collect(joining(" "));
  }

  private static String quoted(String argument) {
    if (argument.matches(WINDOWS ? "[\\w./:=+@\\\\-]+" : "[\\w./:=+@,%-]+")) {
      return argument;
    }
    return WINDOWS
        ? '"' + argument.replace("\"", "\"\"") + '"'
        : "'" + argument.replace("'", "'\\''") + "'";
  }
}

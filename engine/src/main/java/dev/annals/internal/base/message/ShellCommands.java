package dev.annals.internal.base.message;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Commands for the user to paste: into sh or, on Windows, into either cmd or PowerShell. */
public final class ShellCommands {
  /**
   * After this word, PowerShell passes the line on as cmd would read it. cmd passes the word too,
   * and Annals skips it.
   */
  public static final String STOP_PARSING = "--%";

  private static final Pattern BARE_IN_SH = Pattern.compile("[\\w./:=+@,%-]+");

  /** PowerShell splits a word that starts with one hyphen at a full stop or a colon. */
  private static final Pattern BARE_ON_WINDOWS =
      Pattern.compile("(?!-[^-]*[.:])[\\p{L}\\w./:=+\\\\-]+");

  /** What PowerShell reads between double quotes, or passes on without them for cmd to read. */
  private static final Pattern CHANGED_BY_POWERSHELL =
      Pattern.compile("(?s).*[$`\"%\u201C-\u201E].*|[^ ]*[&|<>^*?][^ ]*|.*\\\\|");

  private ShellCommands() {}

  /** Returns an {@code annals} command for this system's shell, with the launcher's own name. */
  public static String command(List<String> arguments) {
    String launcher = System.getProperty("annals.command", "annals");
    return File.separatorChar == '\\'
        ? forWindows(launcher, arguments)
        : forSh(launcher, arguments);
  }

  public static String forSh(String launcher, List<String> arguments) {
    return Stream.concat(Stream.of(launcher), arguments.stream())
        .map(word -> isBare(word, BARE_IN_SH) ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(joining(" "));
  }

  /** cmd and PowerShell share no way to quote a program, so one that needs it is just "annals". */
  public static String forWindows(String launcher, List<String> arguments) {
    StringBuilder line = new StringBuilder(isBare(launcher, BARE_ON_WINDOWS) ? launcher : "annals");
    if (arguments.stream().anyMatch(ShellCommands::isChangedByPowerShell)) {
      line.append(' ').append(STOP_PARSING);
    }
    for (String word : arguments) {
      line.append(' ').append(isBare(word, BARE_ON_WINDOWS) ? word : quotedForCmd(word));
    }
    return line.toString();
  }

  private static boolean isBare(String word, Pattern bare) {
    return bare.matcher(word).matches();
  }

  private static boolean isChangedByPowerShell(String word) {
    return !isBare(word, BARE_ON_WINDOWS) && CHANGED_BY_POWERSHELL.matcher(word).matches();
  }

  /** Both shells would expand %NAME%. With the signs outside the quotes, it names no variable. */
  private static String quotedForCmd(String word) {
    return word.indexOf('%') == word.lastIndexOf('%')
        ? inDoubleQuotes(word)
        : Stream.of(word.split("%", -1)).map(ShellCommands::inDoubleQuotes).collect(joining("%"));
  }

  /** Backslashes are doubled before a quote, and only there. */
  private static String inDoubleQuotes(String text) {
    return '"' + text.replaceAll("(\\\\+)(?=\"|\\z)", "$1$1").replace("\"", "\"\"") + '"';
  }
}

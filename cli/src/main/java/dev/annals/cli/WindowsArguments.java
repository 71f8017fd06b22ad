package dev.annals.cli;

import com.sun.jna.Function;
import dev.annals.internal.base.message.ShellCommands;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The arguments as the user typed them on Windows.
 *
 * <p>Java's launcher passes them through the ANSI code page, which silently turns any other letter
 * into {@code ?} or a look-alike. So they are read again from the process's command line.
 */
final class WindowsArguments {
  /** One argument. A wildcard outside quotes stands for the files that it matches. */
  record Word(String text, boolean hasWildcard) {}

  private static final Pattern TOKEN = Pattern.compile("(?s)(\\\\*)\"|\\\\+|.");

  /** The word that a printed command has for PowerShell, and what a batch file leaves of it. */
  private static final List<String> SKIPPED = List.of(ShellCommands.STOP_PARSING, "--");

  private WindowsArguments() {}

  /** Returns this process's arguments whole, given those that Java passed to the main method. */
  static String[] whole(String[] passed) {
    if (File.separatorChar != '\\') {
      return passed;
    }
    String line =
        Function.getFunction("kernel32", "GetCommandLineW").invokeString(new Object[0], true);
    List<Word> words = split(line);
    int first = firstArgument(words.stream().map(Word::text).toList());
    List<String> arguments =
        first < 0
            ? List.of(passed)
            : words.stream().skip(first).flatMap(WindowsArguments::expanded).toList();
    return arguments.stream().dropWhile(SKIPPED::contains).toArray(String[]::new);
  }

  /** Splits a command line by the rules of Microsoft's C runtime. */
  static List<Word> split(String line) {
    List<Word> words = new ArrayList<>();
    Matcher token = TOKEN.matcher(line);
    for (int at = 0; at < line.length(); ) {
      at = isBlank(line.charAt(at)) ? at + 1 : readWord(line, token, at, words);
    }
    return words;
  }

  /** Adds the word that starts at a position, and returns the position after it. */
  private static int readWord(String line, Matcher token, int start, List<Word> words) {
    StringBuilder text = new StringBuilder();
    boolean inQuotes = false;
    boolean hasWildcard = false;
    int at = start;
    while (token.find(at) && (inQuotes || !isBlank(line.charAt(at)))) {
      at = token.end();
      String backslashes = token.group(1);
      if (backslashes == null) {
        text.append(token.group());
        hasWildcard |= !inQuotes && "*?".contains(token.group());
        continue;
      }
      text.append(backslashes, 0, backslashes.length() / 2);
      if (backslashes.length() % 2 == 1) {
        text.append('"');
      } else if (inQuotes && line.startsWith("\"", at)) {
        text.append('"');
        at++;
      } else {
        inQuotes = !inQuotes;
      }
    }
    words.add(new Word(text.toString(), hasWildcard));
    return at;
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t';
  }

  /** Returns where Java's own options end, or -1 if the line did not start Annals by name. */
  private static int firstArgument(List<String> words) {
    StackTraceElement[] callers = Thread.currentThread().getStackTrace();
    if (!callers[callers.length - 1].getClassName().equals(Main.class.getName())) {
      return -1;
    }
    for (int i = 1; i < words.size(); i++) {
      if (words.get(i).equals(Main.class.getName()) || words.get(i - 1).equals("-jar")) {
        return i + 1;
      }
    }
    return -1;
  }

  /** As in Java's launcher, a last name with wildcards that match no file stays as it is. */
  private static Stream<String> expanded(Word word) {
    if (!word.hasWildcard()) {
      return Stream.of(word.text());
    }
    String text = word.text();
    int nameStart = Math.max(text.lastIndexOf('\\'), text.lastIndexOf('/')) + 1;
    String folder = text.substring(0, nameStart);
    String glob = text.substring(nameStart).replaceAll("[\\[\\]{}]", "\\\\$0");
    List<String> matches = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(folder), glob)) {
      files.forEach(file -> matches.add(folder + file.getFileName()));
    } catch (IOException | InvalidPathException notAFolder) {
      return Stream.of(text);
    }
    return matches.isEmpty() ? Stream.of(text) : matches.stream().sorted();
  }
}

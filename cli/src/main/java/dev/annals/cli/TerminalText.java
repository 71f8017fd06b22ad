package dev.annals.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Console;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Locale;

/** Tells what kind of terminal the output goes to, and makes text safe for it. */
final class TerminalText {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  private TerminalText() {}

  /** Whether a person watches standard error. A launcher can tell better than the JVM. */
  @SuppressWarnings("SystemConsoleNull")
  static boolean isPresent() {
    String told = System.getProperty("annals.terminal");
    return told == null ? System.console() != null : Boolean.parseBoolean(told);
  }

  /** UTF-8, except on a Windows console, which has its own code page. */
  @SuppressWarnings("SystemConsoleNull")
  static PrintWriter writer(FileDescriptor stream) {
    Console console = WINDOWS ? System.console() : null;
    return new PrintWriter(
        new BufferedWriter(
            new OutputStreamWriter(
                new FileOutputStream(stream), console == null ? UTF_8 : console.charset())));
  }

  /** Users' text with its control characters spelled out, so that it cannot steer the terminal. */
  static String printable(String text, boolean keepLines) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!Character.isISOControl(c) || (keepLines && c == '\n')) {
        shown.append(c);
      } else {
        shown.append(
            c == '\n'
                ? "\\n"
                : c == '\t'
                    ? "\\t"
                    : c == '\r' ? "\\r" : String.format(Locale.ROOT, "\\x%02x", (int) c));
      }
    }
    return shown.toString();
  }
}

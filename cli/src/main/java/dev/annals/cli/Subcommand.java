package dev.annals.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that does something, and its two streams. */
abstract class Subcommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** A line of the result. */
  void print(String line) {
    out().println(TerminalText.printable(line, false));
  }

  /** A line on standard error, after all that went before it. */
  void say(String kind, String message) {
    out().flush();
    err().println(kind + ": " + TerminalText.printable(message, true));
    err().flush();
  }

  /** Makes options of the arguments. What the library refuses is wrong usage. */
  <T> T usage(Supplier<T> options) {
    try {
      return options.get();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}

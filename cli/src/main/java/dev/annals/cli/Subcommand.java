package dev.annals.cli;

import static java.util.Comparator.comparing;

import dev.annals.Annals;
import dev.annals.AnnalsException;
import dev.annals.Notice;
import dev.annals.Store;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that can be run, with its standard output and standard error. */
abstract class Subcommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin MemoryFlag memory = new MemoryFlag();

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** Prints a line of the result on standard output. */
  void print(String line) {
    out().println(TerminalText.printable(line, false));
  }

  /** Prints a line on standard error, after any output that is still buffered. */
  void say(String kind, String message) {
    out().flush();
    err().println(kind + ": " + TerminalText.printable(message, true));
    err().flush();
  }

  void sayNote(String message) {
    say("note", message);
  }

  /** Prints a notice on standard error, with the command that its remedy gives. */
  void say(Notice notice) {
    say(List.of(notice), notice.level());
  }

  /**
   * Prints the notices of this level and above on standard error, the gravest last, and then one
   * command with all their remedies. Remedies that contradict each other get a command each.
   */
  void say(List<Notice> notices, Notice.Level least) {
    List<Notice> shown =
        notices.stream()
            .filter(notice -> notice.level().compareTo(least) >= 0)
            .sorted(comparing(Notice::level))
            .toList();
    for (Notice notice : shown) {
      boolean failed = notice.level() == Notice.Level.FAILURE;
      say(failed ? "error" : Phrases.spelled(notice.level()), notice.text());
    }
    List<Notice> mendable = shown.stream().filter(notice -> !notice.remedy().isEmpty()).toList();
    boolean onlyFailures =
        mendable.stream().allMatch(notice -> notice.level() == Notice.Level.FAILURE);
    String heading = onlyFailures ? "  To add it: " : "  To mend it: ";
    for (List<String> arguments : MendingCommand.alternatives(spec, mendable)) {
      err().println(heading + TerminalText.printable(ShellCommands.command(arguments), false));
      err().flush();
      heading = "  Or else: ";
    }
  }

  /** Opens a store, and tells what to know before trusting its answers. */
  Store openStore(Path store) {
    Store opened = Annals.openStore(store);
    say(opened.notices(), Notice.Level.NOTE);
    return opened;
  }

  ParameterException wrongUsage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  /** Reads a file that an argument names. */
  static String readText(Path file) {
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new AnnalsException(file + " is not UTF-8 text. Save it as UTF-8", e);
    } catch (IOException e) {
      throw Phrases.about(file, e);
    }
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

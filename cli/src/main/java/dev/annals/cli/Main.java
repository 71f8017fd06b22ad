package dev.annals.cli;

import static java.util.Objects.requireNonNullElse;

import dev.annals.AnnalsException;
import dev.annals.Duplicates;
import dev.annals.SpecialMissing;
import dev.annals.SqlDialect;
import dev.annals.UninameCase;
import dev.annals.internal.base.message.Phrases;
import java.io.FileDescriptor;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code annals} command. This is the one place that turns errors into exit statuses. */
@Command(
    name = "annals",
    description = "Turns yearly register files into Parquet and one harmonised table per register.",
    footer = {
      "",
      "Example:",
      "  annals build raw -o store",
      "  annals query store \"SELECT year, count(*) FROM bef GROUP BY year\""
    },
    versionProvider = Main.Version.class)
public final class Main {
  static final int FAILED = 1;

  private static final List<Class<?>> COMMANDS =
      List.of(
          BuildCommand.class,
          ConvertCommand.class,
          ListCommand.class,
          InspectCommand.class,
          QueryCommand.class,
          DictionaryCommand.class,
          DeriveCommand.class,
          DefineCommand.class,
          CheckCommand.class,
          ProfileCommand.class,
          ReportCommand.class,
          SqlCommand.class,
          ExportCommand.class,
          DiffCommand.class,
          RecipeCommand.class,
          VerifyCommand.class,
          RemoveCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length > 1) {
      LibraryLoader.start();
    }
    int status =
        run(
            WindowsArguments.whole(arguments),
            TerminalText.writer(FileDescriptor.out),
            TerminalText.writer(FileDescriptor.err),
            HeapWatcher::start);
    LibraryLoader.await();
    System.exit(status);
  }

  /** Runs one command, and returns its exit status. Java's heap is left to the caller. */
  public static int run(String[] arguments, PrintWriter out, PrintWriter err) {
    return run(arguments, out, err, messages -> {});
  }

  /** The watcher is started once the bound of the memory is set. */
  private static int run(
      String[] arguments, PrintWriter out, PrintWriter err, Consumer<PrintWriter> heapWatcher) {
    try {
      return commandLine(arguments)
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setUsageHelpAutoWidth(TerminalText.isPresent())
          .registerConverter(Path.class, Main::path)
          .registerConverter(Duplicates.class, EnumSpelling.of(Duplicates.class))
          .registerConverter(SpecialMissing.class, EnumSpelling.of(SpecialMissing.class))
          .registerConverter(UninameCase.class, EnumSpelling.of(UninameCase.class))
          .registerConverter(SqlDialect.class, EnumSpelling.of(SqlDialect.class))
          .registerConverter(TableFormat.class, EnumSpelling.of(TableFormat.class))
          .setParameterExceptionHandler(Main::wrongUsage)
          .setExecutionExceptionHandler(Main::failed)
          .setExecutionStrategy(parsed -> execute(parsed, heapWatcher))
          .execute(arguments);
    } catch (OutOfMemoryError e) {
      err.println(
          "error: the work does not fit in memory. Allow more with --memory. Java's heap may also"
              + " need more than its "
              + Phrases.number(Runtime.getRuntime().maxMemory() / 1_000_000)
              + "MB: set ANNALS_JAVA_OPTS to a value such as -Xmx16g");
      return FAILED;
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static int execute(CommandLine.ParseResult parsed, Consumer<PrintWriter> heapWatcher) {
    LibraryLoader.await();
    List<CommandLine> commands = parsed.asCommandLineList();
    IntSupplier work = () -> new CommandLine.RunLast().execute(parsed);
    if (!(commands.get(commands.size() - 1).getCommand() instanceof Subcommand command)) {
      return work.getAsInt();
    }
    return command.memory.within(
        command,
        () -> {
          heapWatcher.accept(command.err());
          return work.getAsInt();
        });
  }

  /**
   * Returns the parser of the command that the arguments name, or of all commands if they name
   * none. Picocli is slow to read a command's options.
   */
  public static CommandLine commandLine(String... arguments) {
    String first = arguments.length == 0 ? "" : arguments[0];
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(first))
            .limit(1)
            .toList();
    CommandLine line = new CommandLine(new Main());
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    Map<String, CommandLine.IHelpSectionRenderer> sections =
        new HashMap<>(line.getHelpSectionMap());
    sections.put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_FOOTER, Main::footer);
    return line.setHelpSectionMap(sections);
  }

  /** Returns the end of a help text, with each example on one line so that it can be pasted. */
  private static String footer(CommandLine.Help help) {
    return Stream.of(help.commandSpec().usageMessage().footer())
        .map(
            line ->
                line.startsWith("  annals ")
                    ? line + System.lineSeparator()
                    : help.createHeading("%s%n", line))
        .collect(Collectors.joining());
  }

  private static Path path(String typed) {
    try {
      return Path.of(typed);
    } catch (InvalidPathException e) {
      throw new CommandLine.TypeConversionException(
          TerminalText.printable(typed, false)
              + " is not a path on this system"
              + (typed.contains("\"") ? ". Leave out any backslash before a closing quote" : ""));
    }
  }

  private static int wrongUsage(ParameterException mistake, String[] arguments) {
    CommandLine command = mistake.getCommandLine();
    command.getErr().println("error: " + mistake.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
    if (command.getSubcommands().isEmpty()) {
      command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help");
    } else {
      command.usage(command.getErr());
    }
    return CommandLine.ExitCode.USAGE;
  }

  private static int failed(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    if (!(failure instanceof AnnalsException)) {
      throw failure;
    }
    command.getOut().flush();
    command
        .getErr()
        .println("error: " + TerminalText.printable(String.valueOf(failure.getMessage()), true));
    return FAILED;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "annals "
            + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
      };
    }
  }
}

package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --memory} option, which every command has. */
final class MemoryFlag {
  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      order = Integer.MAX_VALUE,
      description =
          "The most memory to use, such as 4GB. Default: 500MB a core, from 1GB to a quarter of the"
              + " machine's.")
  @Nullable Long bytes;

  /** Does a command's work within the bound, and then puts back the bound of the process. */
  int within(Subcommand command, IntSupplier work) {
    Long asked = bytes;
    if (asked == null) {
      return work.getAsInt();
    }
    BuildOptions before = BuildOptions.defaults();
    Annals.limitMemory(command.usage(() -> before.withMemory(asked)).memory());
    try {
      return work.getAsInt();
    } finally {
      Annals.limitMemory(before.memory());
    }
  }
}

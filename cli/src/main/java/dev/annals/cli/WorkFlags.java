package dev.annals.cli;

import dev.annals.BuildOptions;
import java.io.PrintWriter;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that read many sources. */
final class WorkFlags {

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Sources to read at once. Default: one per core, up to 8.")
  @Nullable Integer workers;

  @Option(
      names = {"-q", "--quiet"},
      description = "Print no progress or summary, only warnings and errors.")
  boolean quiet;

  BuildOptions options() {
    BuildOptions options = BuildOptions.defaults();
    return workers == null ? options : options.withWorkers(workers);
  }

  /** Does the work, and shows how far it has come. */
  <T> T showing(
      String task, BuildOptions options, PrintWriter err, Function<BuildOptions, T> work) {
    try (TerminalProgressBar bar = new TerminalProgressBar(task)) {
      return work.apply(
          quiet
              ? options
              : options.withProgress(
                  TerminalText.isPresent() ? bar : new ProgressLines(task, err)));
    }
  }
}

package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.Notice;
import dev.annals.RemoveOptions;
import dev.annals.Summary;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "remove",
    description =
        "Take a register, some of its years or one source out of the store. The source files are"
            + " not touched.",
    footer = {"", "Example:", "  annals remove store bef --source raw/December_2022/bef2021.csv"})
final class RemoveCommand extends RegisterSubcommand {
  @Option(
      names = "--years",
      paramLabel = "YEARS",
      description = "Only these years, such as 2022 or 2018-2020.")
  @Nullable String years;

  @Option(
      names = "--source",
      paramLabel = "PATH",
      description = "Only this source: its path, or its source_file.")
  @Nullable Path source;

  @Option(names = "--dry-run", description = "Show what would be removed.")
  boolean dryRun;

  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    Summary summary = Annals.remove(store, register, usage(this::options));
    if (tables.isData()) {
      tables.printNotices(out(), summary.notices());
    } else {
      summary.changes().forEach(this::print);
    }
    say(summary.notices(), Notice.Level.NOTE);
    sayNote(
        dryRun
            ? "this was a dry run: nothing was removed"
            : "a build that finds these sources adds them again, unless --exclude passes them"
                + " over");
    return 0;
  }

  private RemoveOptions options() {
    RemoveOptions options = RemoveOptions.defaults().withDryRun(dryRun);
    options = years == null ? options : options.withYears(years);
    return source == null ? options : options.withSource(source);
  }
}

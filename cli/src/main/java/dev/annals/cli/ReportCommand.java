package dev.annals.cli;

import dev.annals.ReportOptions;
import dev.annals.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Write one web page that shows each register's history and its invalid cells.",
    footer = {
      "",
      "Examples:",
      "  annals report store -o report.html",
      "  annals report store -o outside.html --no-values --min-count 10"
    })
final class ReportCommand extends Subcommand {
  @Parameters(paramLabel = "STORE", description = "The store's folder.")
  Path store;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE.html",
      description = "The page to write.")
  Path page;

  @Option(
      names = "--no-values",
      description = "Leave out all cell values, ranges, paths and small counts.")
  boolean noValues;

  @Option(
      names = "--min-count",
      paramLabel = "N",
      description = "With --no-values, hide the counts under N. Default: 5.")
  @Nullable Integer minCount;

  @Option(names = "--overwrite", description = "Replace the page if it exists.")
  boolean overwrite;

  @Override
  public Integer call() {
    if (minCount != null && !noValues) {
      throw wrongUsage("--min-count needs --no-values");
    }
    ReportOptions options = usage(this::options);
    try (Store opened = openStore(store)) {
      int told = opened.notices().size();
      opened.report(page, options);
      opened.notices().stream().skip(told).forEach(this::say);
    }
    print(page.toString());
    if (!noValues) {
      sayNote("the page holds cell values. --no-values makes one without");
    }
    return 0;
  }

  private ReportOptions options() {
    ReportOptions options = ReportOptions.defaults().withValues(!noValues).withOverwrite(overwrite);
    return minCount == null ? options : options.withMinCount(minCount);
  }
}

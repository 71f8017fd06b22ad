package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    sortOptions = false,
    description = "Convert files to year-partitioned Parquet, and print its folder.",
    footer = {
      "",
      "Example:",
      "  annals convert raw/bef2018.sas7bdat raw/bef2019.sas7bdat -o parquet"
    })
final class ConvertCommand extends RunAction {
  @Parameters(paramLabel = "INPUT", arity = "1..*", description = "Files, or folders to search.")
  List<Path> inputs = new ArrayList<>();

  @Override
  Summary run(BuildOptions options) {
    return Annals.convert(inputs, store, options);
  }

  @Override
  void finish(Summary summary, SummaryText text) {
    if (!quiet) {
      text.print(err());
      err().flush();
    }
    if (!summary.sources().isEmpty()) {
      out().println(store);
    }
  }
}

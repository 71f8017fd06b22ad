package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.Inspection;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    sortOptions = false,
    description = "Show the name, class and label of each column of a file.",
    footer = {"", "Example:", "  annals inspect raw/bef2018.sas7bdat"})
final class InspectCommand extends Action {
  @Parameters(paramLabel = "FILE", description = "The file to look at.")
  Path file;

  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin Tables tables = new Tables();

  @Override
  public Integer call() {
    Inspection inspection = Annals.inspect(file, usage(reading::options));
    tables.print(
        out(),
        List.of("name", "class", "label"),
        inspection.columns(),
        column -> Tables.row(column.name(), column.className(), column.label()));
    inspection.warnings().forEach(warning -> say("warning", warning));
    return 0;
  }
}

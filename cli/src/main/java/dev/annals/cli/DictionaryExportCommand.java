package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.internal.base.message.ShellCommands;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Write the dictionary as an Excel workbook, to review and edit.",
    footer = {"", "Example:", "  annals dictionary export store bef bef.xlsx"})
final class DictionaryExportCommand extends RegisterSubcommand {
  @Parameters(index = "2", paramLabel = "FILE.xlsx", description = "The workbook to write.")
  Path workbook;

  @Option(names = "--overwrite", description = "Replace the workbook if it exists.")
  boolean overwrite;

  @Override
  public Integer call() {
    Annals.dictionary(store, register).exportWorkbook(workbook, overwrite);
    print(workbook.toString());
    sayNote(
        "edit it, and then run "
            + ShellCommands.command(
                List.of("dictionary", "import", store.toString(), register, workbook.toString())));
    return 0;
  }
}

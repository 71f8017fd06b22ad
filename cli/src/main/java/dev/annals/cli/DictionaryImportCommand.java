package dev.annals.cli;

import dev.annals.DictionaryEditor;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Apply an edited workbook: all of it, or nothing if it has mistakes.",
    footer = {"", "Example:", "  annals dictionary import store bef bef.xlsx --dry-run"})
final class DictionaryImportCommand extends EditSubcommand {
  @Parameters(
      index = "2",
      paramLabel = "FILE.xlsx",
      description = "A workbook from dictionary export, or from dataRC.")
  Path workbook;

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return editor.importWorkbook(workbook);
  }
}

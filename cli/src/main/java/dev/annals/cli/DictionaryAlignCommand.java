package dev.annals.cli;

import dev.annals.DictionaryEditor;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "align",
    description =
        "Give equal value labels one code in all years, and different labels different codes.",
    footer = {"", "Example:", "  annals dictionary align store bef KOM,KOEN"})
final class DictionaryAlignCommand extends EditSubcommand {
  @Parameters(index = "2..*", arity = "1..*", paramLabel = "VARS", description = VARIABLES)
  List<String> variables = new ArrayList<>();

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return editor.align(variables);
  }
}

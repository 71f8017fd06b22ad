package dev.annals.cli;

import dev.annals.DictionaryEditor;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "merge",
    description = "Make several variables one, unless some row has a value in two of them.",
    footer = {"", "Example:", "  annals dictionary merge store bef INDKOMST INDK"})
final class DictionaryMergeCommand extends EditSubcommand {
  @Parameters(
      index = "2",
      paramLabel = "KEEP",
      description = "The variable whose name and class stay.")
  String keep;

  @Parameters(
      index = "3..*",
      arity = "1..*",
      paramLabel = "DROP",
      description = "The variables to merge into it.")
  List<String> others = new ArrayList<>();

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return editor.merge(keep, others);
  }
}

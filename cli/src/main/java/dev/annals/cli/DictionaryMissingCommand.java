package dev.annals.cli;

import dev.annals.DictionaryEditor;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "missing",
    description = "Make missing whichever code has a label, in each year.",
    footer = {
      "",
      "Example:",
      "  annals dictionary missing store bef 'KO*' --label Refused --label \"Don't know\""
    })
final class DictionaryMissingCommand extends EditSubcommand {
  @Parameters(index = "2..*", arity = "1..*", paramLabel = "VARS", description = VARIABLES)
  List<String> variables = new ArrayList<>();

  @Option(
      names = "--label",
      required = true,
      paramLabel = "LABEL",
      description =
          "A value label, whatever its case, accents, spaces or apostrophe; * is any text."
              + " Repeatable.")
  List<String> labels = new ArrayList<>();

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return editor.missing(variables, labels);
  }
}

package dev.annals.cli;

import dev.annals.DictionaryEditor;
import picocli.CommandLine.Command;

@Command(
    name = "sort",
    description = "Order the variables by coverage, then by name.",
    footer = {"", "Example:", "  annals dictionary sort store bef"})
final class DictionarySortCommand extends EditSubcommand {
  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return editor.sort();
  }
}

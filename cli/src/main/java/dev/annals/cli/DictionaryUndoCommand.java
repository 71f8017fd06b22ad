package dev.annals.cli;

import dev.annals.DictionaryEditor;
import picocli.CommandLine.Command;

@Command(
    name = "undo",
    description =
        "Take back a register's last edit, whatever made it. Repeat it to go further back.",
    footer = {
      "",
      "Example:",
      "  annals dictionary merge store bef INDKOMST INDK",
      "  annals dictionary undo store bef"
    })
final class DictionaryUndoCommand extends EditSubcommand {
  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return editor.undo();
  }
}

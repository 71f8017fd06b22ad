package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.DictionaryEditor;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "suggest",
    description =
        "List the columns that look like one variable, the variables that look like two, and codes"
            + " that differ between years.",
    footer = {
      "",
      "Examples:",
      "  annals dictionary suggest store bef",
      "  annals dictionary suggest store bef --apply"
    })
final class DictionarySuggestCommand extends EditSubcommand {
  @Option(names = "--apply", description = "Make all the sure suggestions, as one edit.")
  boolean apply;

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return editor.applySuggestions();
  }

  @Override
  public Integer call() {
    if (apply) {
      return super.call();
    }
    tables.print(
        out(),
        List.of("kind", "uniname", "other", "command", "reason", "confidence", "labels"),
        Annals.dictionary(store, register).suggest(),
        s ->
            TableOutput.row(
                s.kind(),
                s.uniname(),
                s.other(),
                s.command(),
                s.reason(),
                s.isSure() ? "sure" : "likely",
                String.join(" | ", s.labels())));
    return 0;
  }
}

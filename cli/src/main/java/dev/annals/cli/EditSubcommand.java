package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.DictionaryEditor;
import dev.annals.Notice;
import dev.annals.internal.base.message.Phrases;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that edits a register's dictionary, and prints what changes. */
abstract class EditSubcommand extends RegisterSubcommand {
  static final String VARIABLES = "Variables, with commas between. * and ? are wildcards.";

  @Option(
      names = "--dry-run",
      description = "Show the changes, and how many cells would be invalid. Store nothing.")
  boolean dryRun;

  @Mixin TableOutput tables = new TableOutput();

  abstract DictionaryEditor.Changes edit(DictionaryEditor editor);

  @Override
  public Integer call() {
    DictionaryEditor editor = Annals.dictionary(store, register);
    DictionaryEditor.Changes changes = edit(dryRun ? editor.dryRun() : editor);
    if (tables.isData()) {
      tables.printNotices(out(), changes.notices());
      say(changes.notices(), Notice.Level.WARNING);
      return 0;
    }
    changes.lines().forEach(this::print);
    say(changes.notices(), Notice.Level.WARNING);
    String made =
        changes.lines().isEmpty() ? "No changes" : Phrases.count(changes.lines().size(), "change");
    print(
        made
            + ". "
            + Phrases.count(changes.invalidCells(), "invalid cell")
            + ", "
            + Phrases.number(changes.invalidCellsBefore())
            + " before."
            + (dryRun ? " This was a dry run: nothing was stored." : ""));
    return 0;
  }
}

package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.DefinitionEditor;
import dev.annals.Notice;
import dev.annals.Summary;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "define",
    description = "Keep a SELECT over registers as a table that other commands take as a register.",
    footer = {
      "",
      "Example:",
      "  annals define store women \"SELECT PNR, KOM, year FROM bef WHERE KOEN = 2\""
    })
final class DefineCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "STORE", description = "The store's folder.")
  Path store;

  @Parameters(index = "1", paramLabel = "NAME", description = "The table's name.")
  String name;

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "SQL",
      description = "One SELECT over registers and other defined tables.")
  @Nullable String select;

  @Option(names = "--file", paramLabel = "FILE", description = "A UTF-8 file with the SELECT.")
  @Nullable Path file;

  @Option(names = "--remove", description = "Take the definition back.")
  boolean remove;

  @Option(names = "--dry-run", description = "Check the change and show it, but do not make it.")
  boolean dryRun;

  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    if (Stream.of(select != null, file != null, remove).filter(given -> given).count() != 1) {
      throw wrongUsage("give one of: a SELECT, --file or --remove");
    }
    DefinitionEditor stored = Annals.definitions(store);
    DefinitionEditor editor = dryRun ? stored.dryRun() : stored;
    String text = file == null ? select : readText(file);
    Summary summary = text == null ? editor.remove(name) : editor.define(name, text);
    if (tables.isData()) {
      tables.printNotices(out(), summary.notices());
    } else if (summary.changes().isEmpty()) {
      print("No changes.");
    } else {
      summary.changes().forEach(this::print);
    }
    say(summary.notices(), Notice.Level.NOTE);
    if (dryRun) {
      sayNote("this was a dry run: nothing was changed");
    }
    return 0;
  }
}

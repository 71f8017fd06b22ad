package dev.annals.cli;

import dev.annals.Annals;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "suggest",
    description = "List variables that look like one, and codes that shift. Changes nothing.",
    footer = {"", "Example:", "  annals dictionary suggest store bef"})
final class DictionarySuggestCommand extends RegisterSubcommand {
  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    tables.print(
        out(),
        List.of("kind", "uniname", "other", "command", "reason"),
        Annals.dictionary(store, register).suggest(),
        s -> TableOutput.row(s.kind(), s.uniname(), s.other(), s.command(), s.reason()));
    return 0;
  }
}

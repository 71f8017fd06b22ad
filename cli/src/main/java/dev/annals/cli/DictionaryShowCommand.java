package dev.annals.cli;

import dev.annals.Store;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "show",
    description = "Show each variable's class, coverage, names and label.",
    footer = {"", "Example:", "  annals dictionary show store bef"})
final class DictionaryShowCommand extends RegisterSubcommand {
  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    try (Store opened = openStore(store)) {
      tables.print(
          out(),
          List.of(
              "uniname", "uniclass", "class_mode", "unique_classes", "coverage", "names", "label"),
          opened.dictionary(register),
          v ->
              TableOutput.row(
                  v.uniname(),
                  v.uniclass(),
                  v.classMode(),
                  v.uniqueClasses(),
                  Math.round(v.coverage() * 10) / 10.0,
                  String.join("; ", v.names()),
                  v.label()));
    }
    return 0;
  }
}

package dev.annals.cli;

import dev.annals.DictionaryEditor;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "set",
    description = "Set a variable's class, name or label.",
    footer = {
      "",
      "Example:",
      "  annals dictionary set store bef KOEN --class integer --rename SEX"
    })
final class DictionarySetCommand extends EditSubcommand {
  @Parameters(index = "2", paramLabel = "UNINAME", description = "The variable.")
  String uniname;

  @Option(
      names = "--class",
      paramLabel = "CLASS",
      description = "Such as integer, factor, code(3) or date(sas); '' goes back to the proposal.")
  @Nullable String uniclass;

  @Option(names = "--rename", paramLabel = "NAME", description = "Its new name.")
  @Nullable String newName;

  @Option(
      names = "--label",
      paramLabel = "TEXT",
      description = "Its label, also for a derived variable; '' goes back to the sources' label.")
  @Nullable String label;

  @Override
  public Integer call() {
    if (uniclass == null && newName == null && label == null) {
      throw wrongUsage("give --class, --rename or --label");
    }
    return super.call();
  }

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return editor.set(uniname, uniclass, newName, label);
  }
}

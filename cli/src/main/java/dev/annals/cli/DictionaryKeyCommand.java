package dev.annals.cli;

import dev.annals.DictionaryEditor;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "key",
    description =
        "Declare the variables that are unique and present within each year and period, for annals"
            + " check.",
    footer = {"", "Example:", "  annals dictionary key store bef PNR"})
final class DictionaryKeyCommand extends EditSubcommand {
  @Parameters(
      index = "2..*",
      split = ",",
      paramLabel = "UNINAME",
      description = "The key's variables. They replace any earlier key.")
  List<String> uninames = new ArrayList<>();

  @Option(names = "--remove", description = "Take the key back.")
  boolean remove;

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    if (remove) {
      return editor.removeKey();
    }
    if (uninames.isEmpty()) {
      throw wrongUsage("give the key's variables, or --remove");
    }
    return editor.setKey(uninames.stream().map(String::strip).filter(n -> !n.isEmpty()).toList());
  }
}

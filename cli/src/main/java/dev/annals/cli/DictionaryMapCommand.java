package dev.annals.cli;

import dev.annals.DictionaryEditor;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "map",
    description = "Put columns of single years into a variable, new or not.",
    footer = {
      "",
      "Another column that the variable has in one of these years becomes a variable named with"
          + " its first year.",
      "",
      "Example:",
      "  annals dictionary map store bef INCOME 2018-2019:INDKOMST 2020-2021:indk"
    })
final class DictionaryMapCommand extends EditSubcommand {
  @Parameters(index = "2", paramLabel = "UNINAME", description = "The variable.")
  String uniname;

  @Parameters(
      index = "3..*",
      arity = "1..*",
      paramLabel = "YEAR:COLUMN",
      description = "A column by its name in the source, such as 2013:Q59A or 2013-2015:Q59A.")
  List<String> columns = new ArrayList<>();

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return editor.map(uniname, columns);
  }
}

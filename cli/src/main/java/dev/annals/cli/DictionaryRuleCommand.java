package dev.annals.cli;

import dev.annals.DictionaryEditor;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "rule",
    description = "Declare a condition that no row may break, for annals check.",
    footer = {"", "Example:", "  annals dictionary rule store bef born \"year(FOED_DAG) <= year\""})
final class DictionaryRuleCommand extends EditSubcommand {
  @Parameters(
      index = "2",
      paramLabel = "NAME",
      description = "The rule's name. It replaces any rule of that name.")
  String name;

  @Parameters(
      index = "3",
      arity = "0..1",
      paramLabel = "CONDITION",
      description = "SQL, as in a derivation. A row fails where it is false, and not where NULL.")
  @Nullable String condition;

  @Option(names = "--remove", description = "Take the rule back.")
  boolean remove;

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    if (remove != (condition == null)) {
      throw wrongUsage("give either a condition or --remove");
    }
    return condition == null ? editor.removeRule(name) : editor.setRule(name, condition);
  }
}

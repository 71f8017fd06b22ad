package dev.annals.cli;

import dev.annals.DictionaryEditor;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "dismiss",
    description = "Turn down what is suggested about a variable, and silence its warnings.",
    footer = {"", "Example:", "  annals dictionary dismiss store bef INDKOMST INDK"})
final class DictionaryDismissCommand extends EditSubcommand {
  @Parameters(
      index = "2",
      paramLabel = "UNINAME",
      description = "A variable, or the uniname of a suggestion.")
  String uniname;

  @Parameters(
      index = "3",
      arity = "0..1",
      paramLabel = "OTHER",
      description = "Dismiss only that this variable and the first are one.")
  @Nullable String other;

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return other == null ? editor.dismiss(uniname) : editor.dismiss(uniname, other);
  }
}

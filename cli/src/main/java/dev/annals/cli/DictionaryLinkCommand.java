package dev.annals.cli;

import dev.annals.DictionaryEditor;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "link",
    description =
        "Declare that each value of a variable is found in another register, for annals check.",
    footer = {"", "Example:", "  annals dictionary link store bef PNR bef.PNR"})
final class DictionaryLinkCommand extends EditSubcommand {
  @Parameters(index = "2", paramLabel = "UNINAME", description = "The variable to check.")
  String uniname;

  @Parameters(
      index = "3",
      arity = "0..1",
      paramLabel = "REGISTER.UNINAME",
      description = "Where its values must be found, in any year.")
  @Nullable String target;

  @Option(
      names = "--remove",
      description = "Take the link back or, without a target, all the variable's links.")
  boolean remove;

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    if (remove) {
      return editor.removeLink(uniname, target);
    }
    if (target == null) {
      throw wrongUsage("give a target such as bef.PNR, or --remove");
    }
    String to = target;
    return usage(() -> editor.addLink(uniname, to));
  }
}

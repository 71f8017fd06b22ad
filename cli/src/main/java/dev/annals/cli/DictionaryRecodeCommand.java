package dev.annals.cli;

import dev.annals.DictionaryEditor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "recode",
    description = "Turn stored values into others, or into missing.",
    modelTransformer = DictionaryRecodeCommand.NegativeCodes.class,
    footer = {
      "",
      "Example:",
      "  annals dictionary recode store bef KOEN --years 2018-2019 M=1 K=2 '97 thru 99='"
    })
final class DictionaryRecodeCommand extends EditSubcommand {
  /** Lets a recode such as -1=0 stand without being taken for an unknown option. */
  static final class NegativeCodes implements CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      command.parser().unmatchedOptionsArePositionalParams(true);
      return command;
    }
  }

  @Parameters(index = "2", paramLabel = "VARS", description = VARIABLES)
  String variables;

  @Parameters(
      index = "3..*",
      arity = "1..*",
      paramLabel = "FROM=TO",
      description =
          "FROM is a value or a range such as '97 thru 99'. Without TO it becomes missing, and"
              + " 9=9 takes back the recode of 9.")
  List<String> written = new ArrayList<>();

  @Option(
      names = "--years",
      paramLabel = "YEARS",
      description = "Such as 2007, 1998-2007, -2007 or 2008-. Default: all.")
  String years = "";

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    Map<String, String> recodes = new LinkedHashMap<>();
    for (String recode : written) {
      if (recode.matches("--\\p{L}.*")) {
        throw new ParameterException(spec.commandLine(), "Unknown option: '" + recode + "'");
      }
      // The sign in a value such as >=65 does not divide FROM from TO.
      int sign = recode.replaceAll("(?<=[<>])=(?=.)", "~").lastIndexOf('=');
      if (sign < 1) {
        throw new ParameterException(
            spec.commandLine(), "'" + recode + "' is not FROM=TO, such as 9=1, or 9= for missing");
      }
      String from = recode.substring(0, sign).strip();
      String to = recode.substring(sign + 1);
      if (!to.equals(recodes.computeIfAbsent(from, key -> to))) {
        throw new ParameterException(spec.commandLine(), "'" + from + "' is recoded twice");
      }
    }
    return editor.recode(List.of(variables), years, recodes);
  }
}

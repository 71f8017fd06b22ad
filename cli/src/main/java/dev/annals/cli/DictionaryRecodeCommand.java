package dev.annals.cli;

import dev.annals.DictionaryEditor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "recode",
    description = "Turn stored values into others, or into missing.",
    footer = {
      "",
      "Example:",
      "  annals dictionary recode store bef KOEN --years 2020- 1=2 2=1 '7 thru 9='"
    })
final class DictionaryRecodeCommand extends EditSubcommand {
  @Parameters(index = "2", paramLabel = "VARS", description = VARIABLES)
  String variables;

  @Parameters(
      index = "3..*",
      arity = "0..*",
      paramLabel = "FROM=TO",
      description =
          "FROM is a value or a range such as '97 thru 99'. Without TO it becomes missing, and"
              + " 9=9 takes back the recode of 9.")
  List<String> written = new ArrayList<>();

  /** The recodes of negative codes, such as -1=0, which the parser takes for unknown options. */
  @CommandLine.Unmatched List<String> negative = new ArrayList<>();

  @Option(
      names = "--years",
      paramLabel = "YEARS",
      description = "Such as 2007, 1998-2007, -2007 or 2008-. Default: all.")
  String years = "";

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    Map<String, String> recodes = new LinkedHashMap<>();
    for (String recode : Stream.concat(negative.stream(), written.stream()).toList()) {
      if (recode.matches("--\\p{L}.*")) {
        throw wrongUsage("Unknown option: '" + recode + "'");
      }
      // The sign in a value such as >=65 does not divide FROM from TO.
      int sign = recode.replaceAll("(?<=[<>])=(?=.)", "~").lastIndexOf('=');
      if (sign < 1) {
        throw wrongUsage("'" + recode + "' is not FROM=TO, such as 9=1, or 9= for missing");
      }
      String from = recode.substring(0, sign).strip();
      String to = recode.substring(sign + 1);
      if (!to.equals(recodes.computeIfAbsent(from, key -> to))) {
        throw wrongUsage("'" + from + "' is recoded twice");
      }
    }
    if (recodes.isEmpty()) {
      throw wrongUsage("give at least one FROM=TO");
    }
    return editor.recode(List.of(variables), years, recodes);
  }
}

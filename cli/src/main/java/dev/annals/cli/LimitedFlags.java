package dev.annals.cli;

import dev.annals.SpecialMissing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads each {@code --for FILE:OPTION[=VALUE]} as the reading flag of that name. */
final class LimitedFlags {
  /** A path may hold a colon or an equals sign, and so may a value. */
  private static final Pattern LIMITED =
      Pattern.compile("(?s)(.+?):(?:--)?([a-z][a-z-]+)(?:=(.*))?");

  private LimitedFlags() {}

  static Map<String, ReadFlags> byFile(List<String> given) {
    Map<String, List<String>> arguments = new LinkedHashMap<>();
    for (String text : given) {
      Matcher parts = LIMITED.matcher(text);
      if (!parts.matches() || parts.group(2).equals("for")) {
        throw new IllegalArgumentException(
            "--for takes a file and a reading option, as in pay2018.csv:skip-footer=1, not "
                + text);
      }
      List<String> own = arguments.computeIfAbsent(parts.group(1), file -> new ArrayList<>());
      own.add("--" + parts.group(2));
      if (parts.group(3) != null) {
        own.add(parts.group(3));
      }
    }
    Map<String, ReadFlags> flags = new LinkedHashMap<>();
    arguments.forEach((file, own) -> flags.put(file, parsed(file, own)));
    return flags;
  }

  private static ReadFlags parsed(String file, List<String> arguments) {
    ReadFlags flags = new ReadFlags();
    try {
      new CommandLine(flags)
          .setExpandAtFiles(false)
          .setOverwrittenOptionsAllowed(true)
          .registerConverter(SpecialMissing.class, EnumSpelling.of(SpecialMissing.class))
          .parseArgs(arguments.toArray(String[]::new));
    } catch (CommandLine.ParameterException e) {
      throw new IllegalArgumentException("--for " + file + ": " + e.getMessage(), e);
    }
    return flags;
  }
}

package dev.annals.cli;

import dev.annals.PathDates;
import dev.annals.PlacingOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Option;

/** The flags that say where sources belong, and that the store remembers. */
final class PlacingFlags {
  @Option(
      names = "--waves",
      split = ",",
      paramLabel = "WAVE=YEAR",
      description =
          "The year of each wave, such as B=2001,C=2003 for DEMO_B and DEMO_C. The wave is taken"
              + " out of the name, and becomes the period.")
  List<String> waves = new ArrayList<>();

  @Option(
      names = "--path-dates",
      paramLabel = "[REGISTER=]MEANING",
      description =
          "Whether dates such as that of December_2023/t_adm.csv are periods or deliveries.")
  List<String> pathDates = new ArrayList<>();

  @Option(
      names = "--split",
      paramLabel = "REGISTER",
      description = "Make the text after the year part of its name: lpr2018_adm goes to lpr_adm.")
  List<String> splits = new ArrayList<>();

  @Option(
      names = "--forget",
      paramLabel = "OPTION[=SUBJECT]",
      description = "Drop what the store remembers of where sources belong, such as waves=B.")
  List<String> forgotten = new ArrayList<>();

  boolean placesAny() {
    return !(waves.isEmpty() && pathDates.isEmpty() && splits.isEmpty() && forgotten.isEmpty());
  }

  /** The options, with each {@code NAME=OTHER} of {@code --register}. */
  PlacingOptions options(List<String> registers) {
    PlacingOptions options = PlacingOptions.defaults();
    for (String wave : waves) {
      if (!wave.matches("[^=]+= *\\d{4}([-/]\\d{2,4})? *")) {
        throw new IllegalArgumentException(
            "--waves takes a year for each wave, as in B=2001,C=2003, and '" + wave + "' has none");
      }
      options = options.withWave(before(wave), Integer.parseInt(after(wave).substring(0, 4)));
    }
    for (String text : pathDates) {
      PathDates meaning = meaning(after(text));
      options =
          text.contains("=")
              ? options.withPathDates(before(text), meaning)
              : options.withPathDates(meaning);
    }
    for (String register : registers) {
      options =
          register.contains("=")
              ? options.withRegister(before(register), after(register))
              : options;
    }
    for (String register : splits) {
      options = options.withSplit(register);
    }
    for (String rule : forgotten) {
      options = options.withForgotten(rule);
    }
    return options;
  }

  private static PathDates meaning(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "periods", "period" -> PathDates.PERIODS;
      case "deliveries", "delivery" -> PathDates.DELIVERIES;
      default ->
          throw new IllegalArgumentException(
              "--path-dates takes periods or deliveries, not '" + text + "'");
    };
  }

  private static String before(String assignment) {
    return assignment.substring(0, assignment.indexOf('=')).strip();
  }

  private static String after(String assignment) {
    return assignment.substring(assignment.indexOf('=') + 1).strip();
  }
}

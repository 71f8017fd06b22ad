package dev.annals.cli;

import dev.annals.DeliveryOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that say which rows count, and in which year. */
final class DeliveryFlags {
  @Option(
      names = "--year-from",
      paramLabel = "[REGISTER=]COLUMN",
      description =
          "Divide sources among years by a column of years or dates. REGISTER= alone undoes it. May"
              + " be repeated.")
  List<String> yearColumns = new ArrayList<>();

  @Option(
      names = "--cumulative",
      paramLabel = "REGISTER",
      split = ",",
      description = "Each of its files holds all rows so far, so only the newest counts.")
  List<String> cumulative = new ArrayList<>();

  @Option(
      names = "--no-cumulative",
      paramLabel = "REGISTER",
      split = ",",
      description = "All its files count, without a warning.")
  List<String> notCumulative = new ArrayList<>();

  @Option(
      names = "--version-pattern",
      paramLabel = "REGEX",
      description =
          "Finds the version in a file's name. Only the highest version counts. '' undoes it.")
  List<String> versionPatterns = new ArrayList<>();

  boolean isGiven() {
    return Stream.of(yearColumns, cumulative, notCumulative, versionPatterns)
        .anyMatch(given -> !given.isEmpty());
  }

  DeliveryOptions options() {
    DeliveryOptions options = DeliveryOptions.defaults();
    for (String given : yearColumns) {
      String[] sides = given.split("=", 2);
      options =
          sides.length == 1
              ? options.withYearFrom(given)
              : options.withYearFrom(sides[0], sides[1]);
    }
    for (String register : cumulative) {
      options = options.withCumulative(register, true);
    }
    for (String register : notCumulative) {
      options = options.withCumulative(register, false);
    }
    // A printed command adds a wider pattern after the one that was given.
    return versionPatterns.isEmpty()
        ? options
        : options.withVersionPattern(versionPatterns.get(versionPatterns.size() - 1));
  }
}

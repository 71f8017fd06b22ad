package dev.annals.cli;

import static java.util.stream.Collectors.joining;

import dev.annals.Profile;
import dev.annals.Store;
import dev.annals.internal.base.message.Phrases;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "profile",
    description =
        "Count each variable's valid, invalid and missing cells, and show its range and commonest"
            + " values.",
    footer = {
      "",
      "Examples:",
      "  annals profile store bef --by-year",
      "  annals profile store bef --invalid KOEN"
    })
final class ProfileCommand extends RegisterSubcommand {
  private static final int MOST_INVALID = 500_000;

  @Option(names = "--by-year", description = "Each year on its own.")
  boolean byYear;

  @Option(
      names = "--by-period",
      description = "Each month or quarter that the files' names give on its own.")
  boolean byPeriod;

  @Option(
      names = "--invalid",
      paramLabel = "UNINAME",
      description = "List this variable's invalid values, commonest first.")
  @Nullable String invalid;

  @Option(
      names = "--top",
      paramLabel = "N",
      description =
          "How many values to list. Default: 3 of a variable's commonest (at most 30), or 1,000"
              + " invalid ones.")
  @Nullable Integer top;

  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    if (top != null && (top < 1 || top > MOST_INVALID)) {
      throw wrongUsage("--top takes a number from 1 to " + Phrases.number(MOST_INVALID));
    }
    if (byPeriod && invalid != null) {
      throw wrongUsage(
          "--invalid counts by year, with --by-year. export --invalid gives each invalid cell with"
              + " its period");
    }
    try (Store opened = openStore(store)) {
      if (invalid == null) {
        printProfiles(profiles(opened));
      } else {
        printInvalid(opened, invalid, top == null ? 1000 : top);
      }
    }
    return 0;
  }

  private List<Profile> profiles(Store opened) {
    if (byPeriod) {
      return opened.profileByPeriod(register);
    }
    return byYear ? opened.profileByYear(register) : List.of(opened.profile(register));
  }

  private void printProfiles(List<Profile> profiles) {
    boolean forReading = tables.format == TableFormat.TABLE;
    ProfileTable table =
        new ProfileTable(byYear || byPeriod, byPeriod, forReading, top == null ? 3 : top);
    tables.print(out(), table.columns(), table.rows(profiles), row -> row);
    if (forReading) {
      print("");
      print(ProfileTable.repeats(profiles));
    }
  }

  private void printInvalid(Store opened, String uniname, int limit) {
    List<Profile.InvalidValue> found = opened.invalidValues(register, uniname, limit + 1);
    List<Profile.InvalidValue> values = found.subList(0, Math.min(limit, found.size()));
    if (byYear) {
      tables.print(
          out(),
          List.of("value", "year", "count"),
          values.stream()
              .flatMap(
                  value ->
                      value.years().stream()
                          .map(year -> TableOutput.row(value.value(), year.year(), year.count())))
              .toList(),
          row -> row);
    } else {
      tables.print(
          out(),
          List.of("value", "count", "years"),
          values,
          value ->
              TableOutput.row(
                  value.value(),
                  value.count(),
                  value.years().stream()
                      .map(year -> ProfileTable.year(year.year()))
                      .collect(joining(", "))));
    }
    if (found.size() > limit) {
      sayNote("there are more invalid values. --top N lists more");
    }
  }
}

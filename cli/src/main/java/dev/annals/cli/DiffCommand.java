package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.DeliveryDifference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "diff",
    description =
        "Compare a year's deliveries by the register's key: rows added, withdrawn and changed, and"
            + " the changes in each variable.",
    footer = {
      "",
      "Example:",
      "  annals dictionary key store bef PNR",
      "  annals diff store bef --years 2021"
    })
final class DiffCommand extends RegisterSubcommand {
  @Option(
      names = "--years",
      paramLabel = "YEARS",
      description = "Such as 2021 or 2018-2020. Default: every year that came more than once.")
  String years = "";

  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    List<DeliveryDifference> differences = usage(() -> Annals.diff(store, register, years));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (DeliveryDifference one : differences) {
      rows.add(row(one, "added", null, one.added()));
      rows.add(row(one, "withdrawn", null, one.withdrawn()));
      rows.add(row(one, "unchanged", null, one.unchanged()));
      rows.add(row(one, "changed", null, one.changed()));
      one.changesByVariable()
          .forEach((variable, count) -> rows.add(row(one, "changed-in", variable, count)));
    }
    tables.print(
        out(), List.of("year", "earlier", "later", "change", "uniname", "rows"), rows, row -> row);
    if (differences.isEmpty()) {
      sayNote(
          "nothing to compare: the store has no second delivery of "
              + (register + " " + years).strip());
    }
    return 0;
  }

  private static List<@Nullable Object> row(
      DeliveryDifference difference, String change, @Nullable String variable, long rows) {
    return TableOutput.row(
        difference.year(), difference.earlier(), difference.later(), change, variable, rows);
  }
}

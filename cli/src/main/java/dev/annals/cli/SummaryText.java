package dev.annals.cli;

import static dev.annals.internal.base.message.Phrases.count;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.Summary;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The closing summary of a run. */
record SummaryText(Summary summary, Path store) {
  private static final int SHOWN_REGISTERS = 30;

  void print(PrintWriter to) {
    if (!summary.sources().isEmpty() || !summary.failures().isEmpty()) {
      line(to, "Sources", sources());
    }
    if (summary.bytesWritten() > 0) {
      line(
          to,
          "Rows",
          count(summary.rowsRead(), "row")
              + " read, "
              + count(summary.duplicatesDropped(), "duplicate")
              + " dropped");
      line(
          to,
          "Size",
          size(summary.bytesRead()) + " before, " + size(summary.bytesWritten()) + " after");
    }
    summary.changes().forEach(change -> line(to, "Changed", change));
    line(
        to,
        "Warnings",
        summary.warnings().isEmpty() ? "none" : summary.warnings().size() + ", above");
    summary.registers().stream()
        .limit(SHOWN_REGISTERS)
        .forEach(register -> line(to, "Register", register(register)));
    if (summary.registers().size() > SHOWN_REGISTERS) {
      line(to, "", "and " + (summary.registers().size() - SHOWN_REGISTERS) + " more");
    }
    String heading = "Try next";
    for (List<String> command : next()) {
      line(to, heading, ShellCommands.command(command));
      heading = "";
    }
  }

  private String sources() {
    StringJoiner counts = new StringJoiner(", ");
    summary.sources().stream()
        .collect(groupingBy(Summary.SourceResult::status, TreeMap::new, Collectors.counting()))
        .forEach((status, n) -> counts.add(n + " " + Phrases.spelled(status)));
    if (!summary.failures().isEmpty()) {
      counts.add(count(summary.failures().size(), "error"));
    }
    return counts.toString();
  }

  private static String register(Summary.RegisterResult register) {
    List<Integer> years = register.years();
    StringJoiner text = new StringJoiner(", ", register.name() + ": ", "");
    if (years.size() > 1) {
      text.add(years.size() + " years from " + years.get(0) + " to " + years.get(years.size() - 1));
    } else {
      years.forEach(year -> text.add(year.toString()));
    }
    boolean mixed = !years.isEmpty() && register.undatedRows() > 0;
    return text.add(
            count(register.rows(), "row")
                + (mixed ? " (" + Phrases.number(register.undatedRows()) + " undated)" : ""))
        .add(count(register.variables(), "variable"))
        .add(count(register.invalidCells(), "invalid cell"))
        .toString();
  }

  private List<List<String>> next() {
    if (summary.registers().isEmpty()) {
      return summary.sources().isEmpty() || !summary.failures().isEmpty()
          ? List.of()
          : List.of(List.of("build", "-o", store.toString()));
    }
    Summary.RegisterResult register =
        Collections.max(summary.registers(), comparing(Summary.RegisterResult::invalidCells));
    String table = '"' + register.name().replace("\"", "\"\"") + '"';
    String sql =
        register.invalidCells() > 0
            ? "SELECT * FROM invalid." + table + " LIMIT 20"
            : "SELECT year, count(*) FROM " + table + " GROUP BY year ORDER BY year";
    return List.of(
        List.of("check", store.toString()),
        List.of("dictionary", "show", store.toString(), register.name()),
        List.of("query", store.toString(), sql));
  }

  private static void line(PrintWriter to, String heading, String text) {
    to.printf(Locale.ROOT, "%-10s%s%n", heading, TerminalText.printable(text, false));
  }

  static String size(long bytes) {
    int power = Math.min(4, (Long.toString(bytes).length() - 1) / 3);
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %cB", bytes / Math.pow(1000, power), " kMGT".charAt(power));
  }
}

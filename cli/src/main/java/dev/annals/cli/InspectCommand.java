package dev.annals.cli;

import static java.util.stream.Collectors.joining;

import dev.annals.Annals;
import dev.annals.Inference;
import dev.annals.Inspection;
import dev.annals.ReadOptions;
import dev.annals.internal.base.message.Phrases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    sortOptions = false,
    description = "Show the name, class and label of each column of a file.",
    footer = {
      "",
      "Examples:",
      "  annals inspect raw/bef2020.csv --explain",
      "  annals inspect raw/bef2020.csv --infer all"
    })
final class InspectCommand extends Subcommand {

  @Parameters(paramLabel = "FILE", description = "The file to look at.")
  Path file;

  @Option(
      names = "--explain",
      description =
          "Also count each column's cells by type, and show the first that ruled out a narrower"
              + " class or does not fit.")
  boolean explain;

  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    if (TypingFlags.ALL.equalsIgnoreCase(reading.typing.infer)) {
      compare();
      return 0;
    }
    Inspection inspection = inspect();
    tables.print(
        out(),
        explain
            ? List.of("name", "class", "cells", "not", "because_of", "line", "label")
            : List.of("name", "class", "label"),
        inspection.columns(),
        this::row);
    inspection.warnings().forEach(warning -> say("warning", warning));
    return 0;
  }

  /** Prints the class that each rule set gives each column. */
  private void compare() {
    Map<String, List<Inspection.Column>> byRules = new LinkedHashMap<>();
    for (Inference rules : Inference.values()) {
      reading.typing.infer = Phrases.spelled(rules);
      byRules.put(Phrases.spelled(rules), inspect().columns());
    }
    List<Inspection.Column> first = byRules.values().iterator().next();
    List<String> header = new ArrayList<>(List.of("name"));
    byRules
        .keySet()
        .forEach(rules -> header.addAll(explain ? List.of(rules, rules + "_why") : List.of(rules)));
    tables.print(
        out(),
        header,
        IntStream.range(0, first.size()).boxed().toList(),
        index ->
            comparedRow(byRules.values().stream().map(columns -> columns.get(index)).toList()));
  }

  /** Takes one column as each rule set sees it. */
  private static List<@Nullable Object> comparedRow(List<Inspection.Column> versions) {
    List<@Nullable Object> row = new ArrayList<>(List.of(versions.get(0).name()));
    for (Inspection.Column column : versions) {
      row.add(column.className());
      column
          .explanation()
          .ifPresent(
              why -> row.add(cells(why) + why.obstacle().map(InspectCommand::phrase).orElse("")));
    }
    return row;
  }

  private static String phrase(Inspection.Obstacle obstacle) {
    return "; not %s: \"%s\" on line %s"
        .formatted(obstacle.className(), obstacle.cell(), obstacle.line());
  }

  private Inspection inspect() {
    ReadOptions options = usage(reading::options);
    return explain ? Annals.explain(file, options) : Annals.inspect(file, options);
  }

  private List<@Nullable Object> row(Inspection.Column column) {
    if (column.explanation().isEmpty()) {
      return TableOutput.row(column.name(), column.className(), column.label());
    }
    Inspection.Explanation why = column.explanation().get();
    Optional<Inspection.Obstacle> obstacle = why.obstacle();
    return TableOutput.row(
        column.name(),
        column.className(),
        cells(why),
        obstacle.map(Inspection.Obstacle::className).orElse(null),
        obstacle.map(Inspection.Obstacle::cell).orElse(null),
        obstacle.map(Inspection.Obstacle::line).orElse(null),
        column.label());
  }

  private static String cells(Inspection.Explanation why) {
    return why.cells().entrySet().stream()
        .map(type -> type.getValue() + " " + type.getKey())
        .collect(joining(", "));
  }
}

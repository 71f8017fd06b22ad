package dev.annals.cli;

import static java.util.stream.Collectors.joining;

import dev.annals.DictionaryEntry;
import dev.annals.Store;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "show",
    description = "Show each variable's class, coverage, names and labels.",
    footer = {"", "Example:", "  annals dictionary show store bef"})
final class DictionaryShowCommand extends RegisterSubcommand {
  private static final List<String> HEADER =
      List.of(
          "uniname",
          "uniclass",
          "class_mode",
          "unique_classes",
          "coverage",
          "names",
          "label",
          "labels_by_year");

  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    try (Store opened = openStore(store)) {
      List<DictionaryEntry> variables = opened.dictionary(register);
      boolean byYear = variables.stream().anyMatch(variable -> labelsByYear(variable) != null);
      int width = HEADER.size() - (byYear ? 0 : 1);
      tables.print(out(), HEADER.subList(0, width), variables, v -> row(v).subList(0, width));
    }
    return 0;
  }

  private static List<@Nullable Object> row(DictionaryEntry variable) {
    return TableOutput.row(
        variable.uniname(),
        variable.uniclass(),
        variable.classMode(),
        variable.uniqueClasses(),
        Math.round(variable.coverage() * 10) / 10.0,
        String.join("; ", variable.names()),
        variable.label(),
        labelsByYear(variable));
  }

  /** Returns the sources' labels with their years, unless they only repeat the variable's own. */
  private static @Nullable String labelsByYear(DictionaryEntry variable) {
    Map<String, String> labels = variable.sourceLabels();
    return labels.keySet().stream().allMatch(label -> label.equals(variable.label()))
        ? null
        : labels.entrySet().stream()
            .map(label -> label.getValue() + ": " + label.getKey())
            .collect(joining("; "));
  }
}

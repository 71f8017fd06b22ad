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
  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    try (Store opened = openStore(store)) {
      tables.print(
          out(),
          List.of(
              "uniname",
              "uniclass",
              "class_mode",
              "unique_classes",
              "coverage",
              "names",
              "label",
              "labels_by_year"),
          opened.dictionary(register),
          v ->
              TableOutput.row(
                  v.uniname(),
                  v.uniclass(),
                  v.classMode(),
                  v.uniqueClasses(),
                  Math.round(v.coverage() * 10) / 10.0,
                  String.join("; ", v.names()),
                  v.label(),
                  labelsByYear(v)));
    }
    return 0;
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

package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.AnnalsException;
import dev.annals.DictionaryEditor;
import dev.annals.internal.base.message.Phrases;
import dev.annals.stages.StagePlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "derive",
    description = "Add columns that SQL expressions give, each free to use those before it.",
    footer = {
      "",
      "Example:",
      "  annals derive store bef \"age := year - year(FOED_DAG)\" \"adult := age >= 18\""
    })
final class DeriveCommand extends EditSubcommand {
  @Parameters(
      index = "2..*",
      paramLabel = "ASSIGNMENT",
      description = "name := expression. A name that begins with _ stays out of the register.")
  List<String> assignments = new ArrayList<>();

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "A UTF-8 file with one assignment a line.")
  @Nullable Path file;

  @Option(
      names = "--remove",
      paramLabel = "NAME",
      description = "Take a derivation back. Can be repeated.")
  List<String> removed = new ArrayList<>();

  @Option(
      names = "--explain",
      description = "Show the stages and the SQL, with the stored derivations. Store nothing.")
  boolean explain;

  @Override
  public Integer call() {
    long given =
        Stream.of(!assignments.isEmpty(), file != null, !removed.isEmpty())
            .filter(is -> is)
            .count();
    if (given > 1 || (given == 0 && !explain)) {
      throw wrongUsage("give one of: assignments, --file or --remove");
    }
    if (!explain) {
      return super.call();
    }
    if (!removed.isEmpty()) {
      throw wrongUsage("to try --remove out, use --dry-run");
    }
    show(withAssignments(Annals.dictionary(store, register)::explain));
    return 0;
  }

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    return removed.isEmpty() ? withAssignments(editor::derive) : editor.removeDerived(removed);
  }

  private <T> T withAssignments(Function<List<String>, T> use) {
    if (file == null) {
      return use.apply(assignments);
    }
    List<String> lines = readText(file).lines().toList();
    try {
      return use.apply(lines);
    } catch (AnnalsException e) {
      throw Phrases.about(file, e);
    }
  }

  private void show(StagePlan plan) {
    List<List<StagePlan.Step>> stages = plan.stages();
    int steps = stages.stream().mapToInt(List::size).sum();
    print(
        "-- "
            + Phrases.count(steps, "assignment")
            + " in "
            + Phrases.count(stages.size(), "stage"));
    for (int i = 0; i < stages.size(); i++) {
      print("-- Stage " + (i + 1) + ": " + Phrases.count(stages.get(i).size(), "assignment"));
      stages.get(i).forEach(step -> print("--   " + step.column() + " := " + step.expression()));
    }
    plan.sql().lines().forEach(this::print);
  }
}

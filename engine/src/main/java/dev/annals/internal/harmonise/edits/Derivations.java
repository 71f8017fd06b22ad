package dev.annals.internal.harmonise.edits;

import dev.annals.internal.base.duckdb.EmptyDatabase;
import dev.annals.internal.base.message.Mistakes;
import dev.annals.internal.sql.Names;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.Program;
import dev.annals.internal.sql.derive.Sandbox;
import dev.annals.internal.sql.derive.Step;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Adding and removing derivations, as functions of a dictionary. */
public final class Derivations {
  private Derivations() {}

  /**
   * After the stored ones, less those that are assigned again and that nothing uses. The same
   * assignments twice in a row are stored once, so that a script can be run again.
   */
  public static Choices add(Dictionary current, List<Assignment> added) {
    List<Assignment> stored = current.choices().derivations();
    boolean isRepeat =
        stored.subList(Math.max(0, stored.size() - added.size()), stored.size()).equals(added);
    if (isRepeat) {
      return current.choices();
    }
    List<Assignment> all = new ArrayList<>(stored);
    all.addAll(added);
    List<Step> steps = steps(current, all);
    Set<String> used = new HashSet<>();
    Set<String> assignedLater = new HashSet<>();
    for (int i = all.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      boolean replaced = !assignedLater.add(Names.fold(all.get(i).name()));
      if (i < stored.size() && replaced && !used.contains(step.column())) {
        all.remove(i);
      } else {
        used.addAll(step.uses());
      }
    }
    return current.choices().with(all);
  }

  /** Takes back every assignment to these names, unless another derivation uses one. */
  public static Choices remove(Dictionary current, List<String> names) {
    List<Assignment> stored = current.choices().derivations();
    Predicate<Assignment> goes = assignment -> names.stream().anyMatch(assignment::assigns);
    Mistakes mistakes = new Mistakes();
    for (String name : names) {
      if (stored.stream().noneMatch(assignment -> assignment.assigns(name))) {
        mistakes.add(
            name,
            "there is no such derivation."
                + Names.nearest(name, stored.stream().map(Assignment::name).toList()));
      }
    }
    Program program = current.derived().program();
    for (Step step : program.steps().stream().filter(s -> goes.test(s.assignment())).toList()) {
      program.usersOf(step).stream()
          .filter(user -> !goes.test(user.assignment()))
          .forEach(
              user ->
                  mistakes.add(
                      step.name(), "the derivation " + user.name() + " uses it. Remove that too"));
    }
    mistakes.throwIfAny("the edit of " + current.register(), "Nothing was changed");
    return current.choices().with(stored.stream().filter(goes.negate()).toList());
  }

  private static List<Step> steps(Dictionary current, List<Assignment> assignments) {
    List<String> columns = List.copyOf(current.columnTypes().keySet());
    try (Sandbox sandbox = new EmptyDatabase()) {
      return Program.resolve(columns, assignments, sandbox);
    }
  }
}

package dev.annals.internal.harmonise.edits;

import dev.annals.internal.base.duckdb.DuckDbSandbox;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.DerivationProgram;
import dev.annals.internal.sql.derive.DerivationStep;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Adding and removing derivations. Each edit returns the choices after it. */
public final class DerivationEdits {
  private DerivationEdits() {}

  /**
   * Adds derivations after the stored ones, and drops a stored one that they replace and nothing
   * uses. The same assignments twice in a row are stored once, so that a script can be run again.
   */
  public static Choices add(RegisterDictionary current, List<Assignment> added) {
    List<Assignment> stored = current.choices().derivations();
    boolean isRepeat =
        stored.subList(Math.max(0, stored.size() - added.size()), stored.size()).equals(added);
    if (isRepeat) {
      return current.choices();
    }
    List<Assignment> all = new ArrayList<>(stored);
    all.addAll(added);
    List<DerivationStep> steps = steps(current, all);
    Set<String> used = new HashSet<>();
    Set<String> assignedLater = new HashSet<>();
    for (int i = all.size() - 1; i >= 0; i--) {
      DerivationStep step = steps.get(i);
      boolean replaced = !assignedLater.add(NameComparison.fold(all.get(i).name()));
      if (i < stored.size() && replaced && !used.contains(step.column())) {
        all.remove(i);
      } else {
        used.addAll(step.uses());
      }
    }
    return current.choices().with(Assignment.class, all);
  }

  /** Takes back every assignment to these names, unless another derivation uses one. */
  public static Choices remove(RegisterDictionary current, List<String> names) {
    List<Assignment> stored = current.choices().derivations();
    Predicate<Assignment> goes = assignment -> names.stream().anyMatch(assignment::assigns);
    MistakeList mistakes = new MistakeList();
    for (String name : names) {
      if (stored.stream().noneMatch(assignment -> assignment.assigns(name))) {
        mistakes.add(
            name,
            "there is no such derivation."
                + NameComparison.nearest(name, stored.stream().map(Assignment::name).toList()));
      }
    }
    DerivationProgram program = current.derived().program();
    for (DerivationStep step :
        program.steps().stream().filter(s -> goes.test(s.assignment())).toList()) {
      program.usersOf(step).stream()
          .filter(user -> !goes.test(user.assignment()))
          .map(user -> "the derivation " + user.name() + " uses it. Remove that too")
          .forEach(mistake -> mistakes.add(step.name(), mistake));
    }
    mistakes.throwIfAny("the edit of " + current.register(), "Nothing was changed");
    return current
        .choicesWithoutDerivedLabels(names)
        .with(Assignment.class, stored.stream().filter(goes.negate()).toList());
  }

  private static List<DerivationStep> steps(
      RegisterDictionary current, List<Assignment> assignments) {
    List<String> columns = List.copyOf(current.columnTypes().keySet());
    try (ExpressionSandbox sandbox = new DuckDbSandbox()) {
      return DerivationProgram.resolve(columns, assignments, sandbox);
    }
  }
}

package dev.annals.internal.harmonise.kinds;

import static dev.annals.internal.base.message.MarkedText.value;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.DerivationStep;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.sql.views.DerivationTrial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds derivations that are new and faulty, or that an edit breaks or changes the meaning of. */
record DerivationCheck(DerivationKind kind, EditTrial edit, MistakeList mistakes) {
  void run() {
    for (AssignmentFault fault : AssignmentFault.causes(newFaults())) {
      add(
          fault.assignment(),
          isOld(fault.assignment()) ? "the edit would break it: " : "",
          value(fault.cause()));
    }
    for (DerivationStep step : edit.after().derived().program().steps()) {
      for (String name : step.uses()) {
        if (isOld(step.assignment()) && isAnotherVariable(name)) {
          add(step.assignment(), "the edit would change it: ", name, " would be another variable");
        }
      }
    }
    for (CheckedProgram.Column column : edit.after().derived().columns()) {
      if (isOld(column.assignment())
          && edit.after().variable(column.name()).isPresent()
          && edit.before().variable(column.name()).isEmpty()) {
        add(column.assignment(), "it would hide the variable of that name");
      }
    }
  }

  /**
   * Returns the new faults of names and types or, if there are none, a new failure on the cells.
   */
  private List<AssignmentFault> newFaults() {
    List<Assignment> known =
        edit.before().derived().program().faults().stream()
            .map(AssignmentFault::assignment)
            .toList();
    List<AssignmentFault> added = new ArrayList<>(edit.after().derived().program().faults());
    added.removeIf(fault -> known.contains(fault.assignment()));
    if (added.isEmpty()) {
      DerivationTrial.of(edit.after(), edit.probe())
          .filter(fault -> !failedBefore(fault.assignment()))
          .ifPresent(added::add);
    }
    return added;
  }

  private boolean failedBefore(Assignment assignment) {
    return isOld(assignment)
        && DerivationTrial.of(edit.before(), edit.probe())
            .filter(fault -> fault.assignment().equals(assignment))
            .isPresent();
  }

  private boolean isAnotherVariable(String name) {
    List<Choices.Place> was = columnsOf(edit.before(), name);
    List<Choices.Place> is = columnsOf(edit.after(), name);
    return !was.isEmpty() && !is.isEmpty() && Collections.disjoint(was, is);
  }

  private static List<Choices.Place> columnsOf(RegisterDictionary dictionary, String name) {
    return dictionary.variable(name).map(Variable::occurrences).orElse(List.of()).stream()
        .map(VariableOccurrence::place)
        .toList();
  }

  private boolean isOld(Assignment assignment) {
    return edit.before().choices().derivations().contains(assignment);
  }

  private void add(Assignment assignment, Object... what) {
    mistakes.add(kind.place(assignment, edit.places()), what);
  }
}

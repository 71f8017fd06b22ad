package dev.annals.internal.harmonise.kinds;

import static dev.annals.internal.base.message.MarkedText.value;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.DerivationStep;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.sql.views.DerivationTrial;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Finds derivations that are new and faulty, or that an edit breaks or changes the meaning of. */
record DerivationCheck(
    RegisterDictionary before, RegisterDictionary after, Function<Assignment, String> place) {
  void addTo(MistakeList mistakes, DataProbe evidence) {
    List<Assignment> known = faults(before).stream().map(AssignmentFault::assignment).toList();
    List<AssignmentFault> added =
        faults(after).stream().filter(fault -> !known.contains(fault.assignment())).toList();
    if (added.isEmpty()) {
      added =
          DerivationTrial.of(after, evidence)
              .filter(fault -> !failedBefore(fault, evidence))
              .stream()
              .toList();
    }
    for (AssignmentFault fault : AssignmentFault.causes(added)) {
      mistakes.add(
          place.apply(fault.assignment()),
          (isOld(fault.assignment()) ? "the edit would break it: " : ""),
          value(fault.cause()));
    }
    for (DerivationStep step : after.derived().program().steps()) {
      step.uses().stream()
          .filter(name -> isOld(step.assignment()) && isAnotherVariable(name))
          .forEach(
              name ->
                  mistakes.add(
                      place.apply(step.assignment()),
                      "the edit would change it: " + name + " would be another variable"));
    }
    for (CheckedProgram.Column column : after.derived().columns()) {
      if (isOld(column.assignment())
          && after.variable(column.name()).isPresent()
          && before.variable(column.name()).isEmpty()) {
        mistakes.add(place.apply(column.assignment()), "it would hide the variable of that name");
      }
    }
  }

  private boolean isAnotherVariable(String name) {
    List<Choices.Place> was = places(before, name);
    List<Choices.Place> is = places(after, name);
    return !was.isEmpty() && !is.isEmpty() && Collections.disjoint(was, is);
  }

  private static List<Choices.Place> places(RegisterDictionary dictionary, String name) {
    return dictionary.variable(name).stream()
        .flatMap(variable -> variable.occurrences().stream())
        .map(VariableOccurrence::place)
        .toList();
  }

  private boolean isOld(Assignment assignment) {
    return before.choices().derivations().contains(assignment);
  }

  private boolean failedBefore(AssignmentFault fault, DataProbe evidence) {
    return isOld(fault.assignment())
        && DerivationTrial.of(before, evidence)
            .filter(old -> old.assignment().equals(fault.assignment()))
            .isPresent();
  }

  private static List<AssignmentFault> faults(RegisterDictionary dictionary) {
    return dictionary.derived().program().faults();
  }
}

package dev.annals.internal.harmonise.checks;

import dev.annals.internal.base.message.Mistakes;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.Derived;
import dev.annals.internal.sql.derive.Fault;
import dev.annals.internal.sql.derive.Step;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Evidence;
import dev.annals.internal.sql.dictionary.Occurrence;
import dev.annals.internal.sql.views.Trial;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Finds the derivations that an edit adds at fault, breaks or lets hide a variable. */
public record DerivationCheck(
    Dictionary before, Dictionary after, Function<Assignment, String> place) {
  public void addTo(Mistakes mistakes, Evidence evidence) {
    List<Assignment> known = faults(before).stream().map(Fault::assignment).toList();
    List<Fault> added =
        faults(after).stream().filter(fault -> !known.contains(fault.assignment())).toList();
    if (added.isEmpty()) {
      added =
          Trial.of(after, evidence).filter(fault -> !failedBefore(fault, evidence)).stream()
              .toList();
    }
    for (Fault fault : Fault.causes(added)) {
      mistakes.add(
          place.apply(fault.assignment()),
          (isOld(fault.assignment()) ? "the edit would break it: " : "") + fault.cause());
    }
    for (Step step : after.derived().program().steps()) {
      step.uses().stream()
          .filter(name -> isOld(step.assignment()) && isAnotherVariable(name))
          .forEach(
              name ->
                  mistakes.add(
                      place.apply(step.assignment()),
                      "the edit would change it: " + name + " would be another variable"));
    }
    for (Derived.Column column : after.derived().columns()) {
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

  private static List<Choices.Place> places(Dictionary dictionary, String name) {
    return dictionary.variable(name).stream()
        .flatMap(variable -> variable.occurrences().stream())
        .map(Occurrence::place)
        .toList();
  }

  private boolean isOld(Assignment assignment) {
    return before.choices().derivations().contains(assignment);
  }

  private boolean failedBefore(Fault fault, Evidence evidence) {
    return isOld(fault.assignment())
        && Trial.of(before, evidence)
            .filter(old -> old.assignment().equals(fault.assignment()))
            .isPresent();
  }

  private static List<Fault> faults(Dictionary dictionary) {
    return dictionary.derived().program().faults();
  }
}

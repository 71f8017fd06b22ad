package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.DerivationStep;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.derive.ExpressionTrait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A condition that no row of a register may break. A store keeps it as JSON, so the names of its
 * components are part of the store's format.
 */
public record RowRule(String name, String expression) {
  /** Returns the derivation that works the rule out, under a name that no variable would have. */
  public Assignment assignment() {
    return new Assignment("rule:" + name, expression);
  }

  public boolean isNamed(String other) {
    return fold(name).equals(fold(other));
  }

  /** Returns the dictionary with a derived column for each of these rules, after its own. */
  public static RegisterDictionary derivedIn(
      RegisterDictionary dictionary, List<RowRule> rules, Supplier<ExpressionSandbox> sandboxes) {
    List<Assignment> all = new ArrayList<>(dictionary.choices().derivations());
    rules.forEach(rule -> all.add(rule.assignment()));
    return rules.isEmpty() ? dictionary : dictionary.with(all, sandboxes);
  }

  /** Says why the rule cannot be checked in a dictionary from {@link #derivedIn}, if it cannot. */
  public Optional<String> faultIn(RegisterDictionary derived) {
    CheckedProgram checked = derived.derived();
    for (DerivationStep step : checked.program().steps()) {
      if (step.assignment().equals(assignment())) {
        StoredType type = checked.type(step.column());
        if (!type.equals(StoredType.BOOLEAN)) {
          return Optional.of("it gives " + type.name() + ", and a rule must be true or false");
        }
        if (step.traits().contains(ExpressionTrait.RANDOM)) {
          return Optional.of("it is random, so no two checks would agree");
        }
      }
    }
    return checked.program().faults().stream()
        .filter(fault -> fault.assignment().equals(assignment()))
        .map(AssignmentFault::cause)
        .findFirst();
  }
}

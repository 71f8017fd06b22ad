package dev.annals.internal.use.recipe;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.VariableMoves;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.ExpressionRenamer;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.RowRule;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the choices that do not fit a register's data, such as those about a variable whose years
 * were removed. A store keeps them, and an edit could not make them, so a recipe marks them.
 */
final class IdleChoices {
  static final String KEY = "idle";

  private final RegisterDictionary dictionary;
  private final DataProbe probe;
  private final Map<String, Variable> byName = new HashMap<>();

  IdleChoices(RegisterDictionary dictionary, DataProbe probe) {
    this.dictionary = dictionary;
    this.probe = probe;
    Stream.concat(dictionary.shown().stream(), dictionary.variables().stream())
        .forEach(variable -> byName.put(fold(variable.uniname()), variable));
  }

  static Map<String, Object> marked(Map<String, Object> row, boolean idle) {
    if (idle) {
      row.put(KEY, true);
    }
    return row;
  }

  boolean has(String uniname) {
    return byName.containsKey(fold(uniname));
  }

  /** Returns a variable's name in the dictionary's letter case. */
  String spelled(String uniname) {
    Variable variable = byName.get(fold(uniname));
    return variable == null ? uniname : variable.uniname();
  }

  List<String> uninames() {
    return byName.values().stream().map(Variable::uniname).sorted().toList();
  }

  /** Returns the variables that a choice is about, and that the register lacks. */
  <T> List<String> lacking(ChoiceKind<T> kind, T choice) {
    List<String> names = new ArrayList<>();
    kind.follow(
        choice,
        name -> {
          names.add(name);
          return VariableMoves.Target.whole(name);
        });
    return names.stream().filter(name -> !has(name)).toList();
  }

  <T> boolean isIdle(ChoiceKind<T> kind, T choice) {
    if (choice instanceof Assignment derivation) {
      return dictionary.derived().program().faults().stream()
          .anyMatch(fault -> fault.assignment().equals(derivation));
    }
    if (choice instanceof RowRule rule) {
      return rule.faultIn(RowRule.derivedIn(dictionary, List.of(rule), probe::sandbox)).isPresent();
    }
    return !lacking(kind, choice).isEmpty()
        || dictionary.lookups().faults().keySet().stream().anyMatch(choice::equals)
        || (choice instanceof Recode recode && matchesNothing(recode));
  }

  /** Whether other data explains why a choice is idle, which a faulty expression is not. */
  <T> boolean isIdleForLackOfData(ChoiceKind<T> kind, T choice) {
    if (choice instanceof Assignment derivation) {
      return isIdle(kind, choice) && usesUnknownName(derivation.expression());
    }
    return isIdle(kind, choice)
        && (!(choice instanceof RowRule rule) || usesUnknownName(rule.expression()));
  }

  private boolean usesUnknownName(String expression) {
    List<String> used = new ArrayList<>();
    try (ExpressionSandbox parser = probe.sandbox()) {
      ExpressionRenamer.rename(
          expression,
          name -> {
            used.add(name);
            return name;
          },
          parser);
    }
    return used.stream().anyMatch(name -> !has(name) && !dictionary.isReserved(name));
  }

  private boolean matchesNothing(Recode recode) {
    Variable variable = requireNonNull(byName.get(fold(recode.uniname())));
    return recode.years().among(variable.years()).isEmpty()
        || !recode.canMatch(variable)
        || (recode.range().isEmpty() && !variable.canHold(recode.from()));
  }
}

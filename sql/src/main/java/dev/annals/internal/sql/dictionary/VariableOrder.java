package dev.annals.internal.sql.dictionary;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The order of a register's columns. */
final class VariableOrder {
  private static final Comparator<String> NAME =
      comparing((String uniname) -> PartColumn.fold(uniname).replace('_', '\0'));

  private VariableOrder() {}

  /** By coverage, then name, unless the user has set another order: then new variables go last. */
  static List<Variable> sort(List<Variable> variables, Choices choices) {
    Map<String, Integer> positions = new HashMap<>();
    List<Choices.KnownVariable> known = choices.variables();
    if (!known.equals(
        known.stream()
            .sorted(standard(Choices.KnownVariable::coverage, Choices.KnownVariable::uniname))
            .toList())) {
      known.forEach(variable -> positions.put(variable.uniname(), positions.size()));
    }
    return variables.stream()
        .sorted(
            comparing((Variable v) -> positions.getOrDefault(v.uniname(), Integer.MAX_VALUE))
                .thenComparing(standard(Variable::coverage, Variable::uniname)))
        .toList();
  }

  private static <T> Comparator<T> standard(
      Function<T, Double> coverage, Function<T, String> uniname) {
    return comparing(coverage).reversed().thenComparing(uniname, NAME);
  }
}

package dev.annals.internal.sql.dictionary;

import static java.util.Comparator.comparing;

import dev.annals.internal.sql.NameComparison;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The order of a register's columns. */
public final class VariableOrder {
  private static final Comparator<String> NAME =
      comparing((String uniname) -> NameComparison.fold(uniname).replace('_', '\0'));

  private VariableOrder() {}

  /** Whether they are ordered by coverage, then by name with {@code _} first. */
  public static <T> boolean isStandard(
      List<T> variables, Function<T, Double> coverage, Function<T, String> uniname) {
    Comparator<T> standard = standard(coverage, uniname);
    return IntStream.range(1, variables.size())
        .allMatch(i -> standard.compare(variables.get(i - 1), variables.get(i)) <= 0);
  }

  /** The standard order, or the user's with new variables last. */
  static List<Variable> sort(List<Variable> variables, Choices choices) {
    Map<String, Integer> positions = new HashMap<>();
    if (choices.ownOrder()) {
      choices
          .variables()
          .forEach(variable -> positions.putIfAbsent(variable.uniname(), positions.size()));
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

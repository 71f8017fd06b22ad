package dev.annals.internal.harmonise.suggest;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Dismissal;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Says which groups the user's choices allow to be joined. */
final class JoinRules {
  private final RegisterColumns register;
  private final Set<String> derivedFrom = new HashSet<>();
  private final Map<String, Boolean> chosen = new HashMap<>();

  JoinRules(RegisterColumns register) {
    this.register = register;
    for (Assignment derivation : register.dictionary().choices().derivations()) {
      String expression = fold(derivation.expression());
      derivedFrom.addAll(List.of(expression.split("[^\\p{L}\\p{N}_]+")));
      derivedFrom.addAll(List.of(expression.split("\"")));
    }
  }

  boolean allow(ColumnGroup one, ColumnGroup other) {
    return !one.sharesPartWith(other)
        && one.strands().stream()
            .noneMatch(a -> other.strands().stream().anyMatch(b -> areKeptApart(a, b)));
  }

  /** Whether joining them would take away a variable that the user has shaped. */
  boolean disturbChoice(ColumnGroup one, ColumnGroup other) {
    return hasChosen(one) && hasChosen(other);
  }

  /** Whether the user has named, classed, labelled, put together or derived from a variable. */
  boolean isChosen(Variable variable) {
    return chosen.computeIfAbsent(
        variable.uniname(),
        uniname ->
            variable.isChosen()
                || variable.known().label() != null
                || derivedFrom.contains(fold(uniname))
                || register.of(variable).stream()
                    .anyMatch(
                        c -> !fold(uniname).matches(Pattern.quote(c.foldedName()) + "(_\\d{4})?")));
  }

  private boolean hasChosen(ColumnGroup group) {
    return group.strands().stream().anyMatch(s -> s.keepsName() && isChosen(s.variable()));
  }

  /** Namesakes were either just cut apart, or are in two variables because the user split them. */
  private boolean areKeptApart(ColumnStrand one, ColumnStrand other) {
    String first = one.variable().uniname();
    String second = other.variable().uniname();
    return (one.sharesNameWith(other)
            && (first.equals(second) || (one.keepsName() && other.keepsName())))
        || isDismissed(first, second)
        || isDismissed(second, first);
  }

  private boolean isDismissed(String uniname, String other) {
    return register.dismissed(Dismissal.MERGE, uniname).anyMatch(one -> one.other().equals(other));
  }
}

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
  private static final Pattern YEAR_SUFFIX = Pattern.compile("_\\d{4}(_\\d+)?$");

  private final RegisterColumns register;
  private final boolean hasDismissals;
  private final Set<String> derivedFrom = new HashSet<>();
  private final Map<String, Boolean> chosen = new HashMap<>();

  JoinRules(RegisterColumns register) {
    this.register = register;
    hasDismissals = !register.dictionary().choices().all(Dismissal.class).isEmpty();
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
                || (!isSetAside(variable) && hasOtherName(variable)));
  }

  private boolean hasOtherName(Variable variable) {
    String name = fold(variable.uniname());
    String stem = YEAR_SUFFIX.matcher(name).replaceFirst("");
    return register.of(variable).stream()
        .anyMatch(column -> !column.foldedName().equals(name) && !column.foldedName().equals(stem));
  }

  /** Whether a variable is one column that had to make way, as X_2020 does for X's own of 2020. */
  private boolean isSetAside(Variable variable) {
    String stem = YEAR_SUFFIX.matcher(variable.uniname()).replaceFirst("");
    List<MatchedColumn> columns = register.of(variable);
    return columns.size() == 1
        && !stem.equals(variable.uniname())
        && register.of(stem).stream().anyMatch(c -> c.partIndex() == columns.get(0).partIndex());
  }

  private boolean isWhereItWasPut(ColumnStrand strand) {
    return strand.keepsName() && !isSetAside(strand.variable());
  }

  private boolean hasChosen(ColumnGroup group) {
    return group.strands().stream().anyMatch(s -> s.keepsName() && isChosen(s.variable()));
  }

  /** Namesakes were either just cut apart, or are in two variables because the user split them. */
  private boolean areKeptApart(ColumnStrand one, ColumnStrand other) {
    String first = one.variable().uniname();
    String second = other.variable().uniname();
    return (one.sharesNameWith(other)
            && (first.equals(second) || (isWhereItWasPut(one) && isWhereItWasPut(other))))
        || isDismissed(first, second)
        || isDismissed(second, first);
  }

  private boolean isDismissed(String uniname, String other) {
    return hasDismissals
        && register.dismissed(Dismissal.MERGE, uniname).anyMatch(one -> one.other().equals(other));
  }
}

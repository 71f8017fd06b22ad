package dev.annals.internal.sql.derive;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.sql.NameComparison;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Tracks which column each name means, as assignments are read in order. */
final class NameScope {
  private record Value(String name, String column, int stage) {}

  private final Map<String, Value> values = new HashMap<>();
  private final Map<String, Value> shown = new LinkedHashMap<>();
  private final Set<String> inputs = new HashSet<>();
  private final Map<String, Integer> lastAssigned = new HashMap<>();
  private final Map<String, Integer> versions = new HashMap<>();

  NameScope(List<String> columns, List<Assignment> assignments) {
    for (String column : columns) {
      inputs.add(NameComparison.fold(column));
      values.put(NameComparison.fold(column), new Value(column, column, 0));
      shown.put(NameComparison.fold(column), new Value(column, column, 0));
    }
    for (int i = 0; i < assignments.size(); i++) {
      lastAssigned.put(NameComparison.fold(assignments.get(i).name()), i);
    }
  }

  /** Names an assignment's column: x, or x#1 if another value is or will be called x. */
  String column(int index, Assignment assignment) {
    String name = NameComparison.fold(assignment.name());
    if (!inputs.contains(name) && Objects.equals(lastAssigned.get(name), index)) {
      return assignment.name();
    }
    String column;
    do {
      column = assignment.name() + "#" + versions.merge(name, 1, Integer::sum);
    } while (inputs.contains(NameComparison.fold(column))
        || lastAssigned.containsKey(NameComparison.fold(column)));
    return column;
  }

  /** Makes an assignment's step, in the stage after the latest of the values that it uses. */
  DerivationStep resolve(
      int index, Assignment assignment, String column, ParsedExpression expression) {
    SortedMap<Integer, String> renamed = new TreeMap<>();
    Set<String> uses = new LinkedHashSet<>();
    Set<ExpressionTrait> traits = new TreeSet<>(expression.traits());
    int latest = 0;
    for (Map.Entry<Integer, String> reference : expression.references().entrySet()) {
      String written = reference.getValue();
      Value value = values.get(NameComparison.fold(written));
      if (value != null) {
        uses.add(value.column());
        latest = Math.max(latest, value.stage());
        if (!isFound(written, value.column())) {
          renamed.put(reference.getKey(), value.column());
        }
      } else if (AllowedFunctions.isClockWord(written)) {
        traits.add(ExpressionTrait.CLOCK);
      } else {
        throw unknown(written);
      }
    }
    return new DerivationStep(
        index, assignment, column, expression.withColumns(renamed), uses, traits, latest + 1);
  }

  void assign(Assignment assignment, String column, int stage) {
    String folded = NameComparison.fold(assignment.name());
    String name =
        inputs.contains(folded) ? requireNonNull(shown.get(folded)).name() : assignment.name();
    values.put(folded, new Value(name, column, stage));
    if (!assignment.isTemporary()) {
      shown.put(folded, new Value(name, column, stage));
    }
  }

  /** Returns the column behind each name of the result, in order. */
  Map<String, String> result() {
    Map<String, String> result = new LinkedHashMap<>();
    shown.values().forEach(value -> result.put(value.name(), value.column()));
    return result;
  }

  /** Returns whether DuckDB finds a column by this spelling. It ignores case in A to Z only. */
  private static boolean isFound(String written, String column) {
    return written.equals(column)
        || (written.equalsIgnoreCase(column) && (written + column).chars().allMatch(c -> c < 0x80));
  }

  private RefusedExpression unknown(String name) {
    if (lastAssigned.containsKey(NameComparison.fold(name))) {
      return new RefusedExpression(name + " is used before it is defined");
    }
    List<String> names = values.values().stream().map(Value::name).sorted().toList();
    return new RefusedExpression(
        "there is no column " + name + "." + NameComparison.nearest(name, names));
  }
}

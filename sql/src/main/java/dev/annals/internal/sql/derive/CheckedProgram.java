package dev.annals.internal.sql.derive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A register's derivations, which DuckDB has accepted for the types of their columns.
 *
 * @param types the type of each column of the table, and of each step's column
 */
public record CheckedProgram(DerivationProgram program, Map<String, StoredType> types) {
  /** A column of the result that an assignment gives. */
  public record Column(String name, StoredType type, Assignment assignment) {}

  /** The most stages allowed. At about 180, DuckDB overflows the stack and ends the process. */
  public static final int MAX_STAGES = 100;

  /** The program of a register that has no derivations. */
  public static final CheckedProgram NONE =
      new CheckedProgram(new DerivationProgram(List.of(), Map.of(), List.of()), Map.of());

  /**
   * Checks assignments on a table. One that DuckDB refuses becomes a fault of the program.
   *
   * @param columns the table's columns and their types, in order
   * @param last the columns that end the result, and that no assignment may change
   */
  public static CheckedProgram of(
      Map<String, StoredType> columns,
      List<String> last,
      List<Assignment> assignments,
      ExpressionSandbox sandbox) {
    DerivationProgram program =
        DerivationProgram.of(List.copyOf(columns.keySet()), assignments, sandbox).endingIn(last);
    CheckedProgram derived = new CheckedProgram(program, new HashMap<>(columns));
    Map<Integer, String> causes = new HashMap<>();
    for (List<DerivationStep> stage : program.stages()) {
      derived.findTypes(
          stage.stream().filter(step -> derived.types.keySet().containsAll(step.uses())).toList(),
          sandbox,
          causes);
    }
    return new CheckedProgram(program.without(causes), derived.types);
  }

  /** Returns this program with the steps beyond {@link #MAX_STAGES} turned into faults. */
  public CheckedProgram runnable() {
    Map<Integer, String> causes = new HashMap<>();
    for (DerivationStep step : program.steps()) {
      if (step.stage() == MAX_STAGES + 1) {
        causes.put(
            step.index(),
            "it ends a chain of more than "
                + MAX_STAGES
                + " derivations that each use the one before, which is too deep to run."
                + " Join some into one expression");
      }
    }
    return new CheckedProgram(program.without(causes), types);
  }

  /** Returns the derived columns, in the order of the result. */
  public List<Column> columns() {
    Map<String, DerivationStep> steps = new HashMap<>();
    program.steps().forEach(step -> steps.put(step.column(), step));
    List<Column> columns = new ArrayList<>();
    for (Map.Entry<String, String> shown : program.result().entrySet()) {
      DerivationStep step = steps.get(shown.getValue());
      if (step != null) {
        columns.add(new Column(shown.getKey(), type(step.column()), step.assignment()));
      }
    }
    return columns;
  }

  public StoredType type(String column) {
    return requireNonNull(types.get(column));
  }

  /**
   * Returns a query that works the steps out on one row of typed NULLs. That row has the columns
   * that the steps use, in order of use.
   */
  public String queryOverNulls(List<DerivationStep> steps) {
    String row =
        steps.stream()
            .flatMap(step -> step.uses().stream())
            .distinct()
            .map(
                column ->
                    SqlFragments.render(type(column).nothing())
                        + " as "
                        + StagedQuery.quoted(column))
            .collect(joining(", "));
    return steps.stream().map(DerivationStep::expression).collect(joining(", ", "select ", ""))
        + " from (select "
        + (row.isEmpty() ? "null" : row)
        + ")";
  }

  private void findTypes(
      List<DerivationStep> steps, ExpressionSandbox sandbox, Map<Integer, String> causes) {
    try {
      List<StoredType> found = steps.isEmpty() ? List.of() : sandbox.types(queryOverNulls(steps));
      for (int i = 0; i < steps.size(); i++) {
        types.put(steps.get(i).column(), found.get(i));
      }
    } catch (RefusedExpression e) {
      if (steps.size() == 1) {
        causes.put(steps.get(0).index(), e.why());
      } else {
        steps.forEach(step -> findTypes(List.of(step), sandbox, causes));
      }
    }
  }
}

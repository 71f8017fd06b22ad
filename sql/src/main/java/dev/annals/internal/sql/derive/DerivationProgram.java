package dev.annals.internal.sql.derive;

import static java.util.stream.Collectors.groupingBy;

import dev.annals.stages.SqlParser;
import dev.annals.stages.StagePlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A list of assignments on a table, with their names resolved. An assignment that is at fault is
 * left out of the steps, and so is each one that uses it.
 *
 * @param steps the sound assignments, in the order written
 * @param result the column behind each name of the result: the table's own, and then the new ones
 */
public record DerivationProgram(
    List<DerivationStep> steps, Map<String, String> result, List<AssignmentFault> faults) {
  /** The stages and their query, as the public API gives them. */
  public record Plan(List<List<StagePlan.Step>> stages, String sql) implements StagePlan {}

  public static DerivationProgram of(
      List<String> columns, List<Assignment> assignments, SqlParser parser) {
    Map<Integer, String> causes = new HashMap<>();
    NameScope scope = new NameScope(columns, assignments);
    List<DerivationStep> steps = resolve(scope, assignments, parser, causes);
    return new DerivationProgram(steps, scope.result(), List.of()).without(causes);
  }

  /** Returns a step for every assignment. One that cannot be parsed uses no columns. */
  public static List<DerivationStep> resolve(
      List<String> columns, List<Assignment> assignments, SqlParser parser) {
    return resolve(new NameScope(columns, assignments), assignments, parser, new HashMap<>());
  }

  private static List<DerivationStep> resolve(
      NameScope scope,
      List<Assignment> assignments,
      SqlParser parser,
      Map<Integer, String> causes) {
    List<String> statements =
        assignments.stream()
            .flatMap(a -> ParsedExpression.statements(a.expression()).stream())
            .toList();
    List<String> trees = statements.isEmpty() ? List.of() : parser.serialize(statements);
    List<DerivationStep> steps = new ArrayList<>();
    for (int i = 0; i < assignments.size(); i++) {
      Assignment assignment = assignments.get(i);
      String column = scope.column(i, assignment);
      try {
        ParsedExpression parsed =
            ParsedExpression.of(assignment.expression(), trees.subList(2 * i, 2 * i + 2));
        steps.add(scope.resolve(i, assignment, column, parsed));
      } catch (RefusedExpression e) {
        causes.put(i, e.why());
        steps.add(new DerivationStep(i, assignment, column, "", Set.of(), Set.of(), 1));
      }
      scope.assign(assignment, column, steps.get(i).stage());
    }
    return steps;
  }

  /** Returns this program less the assignments at these indexes, and all that use them. */
  public DerivationProgram without(Map<Integer, String> causes) {
    Map<String, String> lost = new HashMap<>();
    List<DerivationStep> sound = new ArrayList<>();
    List<AssignmentFault> all = new ArrayList<>(faults);
    for (DerivationStep step : steps) {
      String own = causes.get(step.index());
      Optional<String> cause =
          own != null
              ? Optional.of(own)
              : step.uses().stream()
                  .filter(lost::containsKey)
                  .findFirst()
                  .map(column -> "it uses " + lost.get(column) + ", which is at fault");
      if (cause.isPresent()) {
        lost.put(step.column(), step.name());
        all.add(new AssignmentFault(step.index(), step.assignment(), cause.get(), own == null));
      } else {
        sound.add(step);
      }
    }
    Map<String, String> left = new LinkedHashMap<>(result);
    left.values().removeIf(lost::containsKey);
    all.sort(Comparator.comparingInt(AssignmentFault::index));
    return new DerivationProgram(sound, left, all);
  }

  /** Moves these columns to the end of the result, and refuses assignments to them. */
  DerivationProgram endingIn(List<String> names) {
    Map<Integer, String> causes = new HashMap<>();
    for (DerivationStep step : steps) {
      for (String name : names) {
        if (step.assignment().assigns(name)) {
          causes.put(step.index(), "the register has a column " + name + " of its own");
        }
      }
    }
    DerivationProgram sound = without(causes);
    Map<String, String> ordered = new LinkedHashMap<>(sound.result);
    names.forEach(ordered::remove);
    names.forEach(name -> ordered.put(name, name));
    return new DerivationProgram(sound.steps, ordered, sound.faults);
  }

  public List<List<DerivationStep>> stages() {
    return List.copyOf(
        steps.stream()
            .collect(
                groupingBy(DerivationStep::stage, TreeMap::new, Collectors.toUnmodifiableList()))
            .values());
  }

  /** Returns the steps that use the given step's value. */
  public List<DerivationStep> usersOf(DerivationStep step) {
    return steps.stream().filter(other -> other.uses().contains(step.column())).toList();
  }

  /** Returns the plan that runs this program on a quoted table name or a subquery. */
  public StagePlan on(String source) {
    return new Plan(
        stages().stream().map(List::<StagePlan.Step>copyOf).toList(),
        StagedQuery.DUCKDB.select(this, source));
  }
}

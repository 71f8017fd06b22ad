package dev.annals.internal.sql.derive;

import dev.annals.stages.StagePlan;
import java.util.Set;

/**
 * One assignment, rewritten so that every value has a column of its own: after {@code x := x + 1},
 * the new x is the column {@code x#1}.
 *
 * @param index the assignment's place in the list, from 0
 * @param uses the columns that the expression reads
 * @param stage the stage in which the step runs, from 1
 */
public record DerivationStep(
    int index,
    Assignment assignment,
    String column,
    String expression,
    Set<String> uses,
    Set<ExpressionTrait> traits,
    int stage)
    implements StagePlan.Step {
  @Override
  public String name() {
    return assignment.name();
  }
}

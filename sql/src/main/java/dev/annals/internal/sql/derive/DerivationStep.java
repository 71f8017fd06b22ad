package dev.annals.internal.sql.derive;

import dev.annals.stages.StagePlan;
import java.util.Set;

/**
 * An assignment in terms of columns that are each assigned once.
 *
 * @param index its place in the list, from 0
 * @param uses the columns in its expression
 * @param stage from 1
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

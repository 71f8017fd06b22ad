package dev.annals.stages;

import java.util.List;

/**
 * Assignments grouped into stages, so that each uses only the table's columns and the values of
 * earlier stages. Not for clients to implement.
 */
public interface StagePlan {
  /** Returns the stages in the order in which they run, each with its steps as written. */
  List<List<Step>> stages();

  /** Returns one DuckDB query, with the result of running the assignments one at a time. */
  String sql();

  /** One assignment. Not for clients to implement. */
  interface Step {
    /** Returns the name on the left of the assignment. */
    String name();

    /** Returns the step's column: its name, or one like {@code x#2} if the name is reused. */
    String column();

    /** Returns the step's expression, over the columns of the table and of earlier stages. */
    String expression();
  }
}

package dev.annals.stages;

import java.util.List;

/** Assignments in stages, none of which uses a value of its own. Not for clients to implement. */
public interface StagePlan {
  /** The stages in the order in which they run, each with its steps in the order written. */
  List<List<Step>> stages();

  /** A query in DuckDB's SQL that gives what the assignments would give one at a time. */
  String sql();

  /** One assignment. Not for clients to implement. */
  interface Step {
    /** The name that it assigns. */
    String name();

    /** The column that holds its value: its name, or such as {@code x#2} if that is reused. */
    String column();

    /** Its expression, in terms of the table's columns and those of earlier stages. */
    String expression();
  }
}

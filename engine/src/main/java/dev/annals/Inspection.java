package dev.annals;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The columns that a source would have in its part. Not for clients to implement. */
public interface Inspection {
  List<Column> columns();

  List<String> warnings();

  /** One column. */
  interface Column {
    String name();

    /**
     * Its class, such as {@code integer}. Under Arrow's rules, one without values is {@code empty}.
     */
    String className();

    @Nullable String label();

    /** Present if it was asked for. */
    Optional<Explanation> explanation();
  }

  /** How a column came by its class. */
  interface Explanation {
    /** How many of its cells are of each type, {@code text} and {@code missing} among them. */
    Map<String, Long> cells();

    /**
     * The first cell that does not fit its class, or else the first that ruled out a narrower one.
     */
    Optional<Obstacle> obstacle();
  }

  /** A cell that a class does not take. */
  interface Obstacle {
    String className();

    /** Its text, up to 200 characters. */
    String cell();

    /** Its line in a text file, or its row in any other. */
    long line();
  }
}

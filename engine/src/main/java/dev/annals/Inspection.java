package dev.annals;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that a source would have in its part. Not for clients to implement. */
public interface Inspection {
  List<Column> columns();

  List<String> warnings();

  /** One column. */
  interface Column {
    String name();

    /** Its class, such as {@code integer}. */
    String className();

    @Nullable String label();
  }
}

package dev.annals.internal.source.read.vector;

import java.util.Set;

/** A decoder met something that its guess at the file does not allow for. */
public final class CellMisfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Set<Integer> columns;

  /** Only a survey can say what is wrong. */
  public CellMisfit() {
    this(Set.of());
  }

  /** The slice was read to its end, and all is well but that these columns need another type. */
  public CellMisfit(Set<Integer> columns) {
    super("the file changed while it was read", null, false, false);
    this.columns = columns;
  }

  /** Ends a slice: returns 0, unless these columns had cells that did not fit. */
  public static int unlessAny(Set<Integer> columns) {
    if (!columns.isEmpty()) {
      throw new CellMisfit(columns);
    }
    return 0;
  }

  public Set<Integer> columns() {
    return columns;
  }
}

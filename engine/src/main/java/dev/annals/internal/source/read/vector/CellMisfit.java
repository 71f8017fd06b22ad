package dev.annals.internal.source.read.vector;

/** A decoder met a cell that its guess at the types does not allow for. A survey will find it. */
public final class CellMisfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CellMisfit() {
    super("the file changed while it was read", null, false, false);
  }
}

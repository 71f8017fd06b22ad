package dev.annals.internal.use.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One variable on the map.
 *
 * @param follows whether it lies under the variable that it might be merged into
 * @param names its columns' names, to search
 * @param detail the JSON from which the page's script draws it when it is opened
 */
public record VariableRow(
    String uniname,
    @Nullable String label,
    String uniclass,
    boolean follows,
    String names,
    List<VariableConcern> concerns,
    List<YearStretch> stretches,
    CellSplit cells,
    String detail) {

  /** Its name and its whole label, for where the map has no room for them. */
  public String tooltip() {
    return label == null ? uniname : uniname + ": " + label;
  }
}

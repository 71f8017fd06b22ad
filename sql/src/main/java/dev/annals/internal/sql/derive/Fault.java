package dev.annals.internal.sql.derive;

import java.util.List;

/**
 * Why an assignment cannot run.
 *
 * @param index its place in the list, from 0
 * @param follows whether it only uses a value that is at fault
 */
public record Fault(int index, Assignment assignment, String cause, boolean follows) {
  /** Those that need mending: the others follow from them. */
  public static List<Fault> causes(List<Fault> faults) {
    List<Fault> own = faults.stream().filter(fault -> !fault.follows()).toList();
    return own.isEmpty() ? faults : own;
  }
}

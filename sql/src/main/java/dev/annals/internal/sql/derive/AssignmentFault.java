package dev.annals.internal.sql.derive;

import java.util.List;

/**
 * Why an assignment cannot run.
 *
 * @param index its place in the list, from 0
 * @param follows whether it only uses a value that is at fault
 */
public record AssignmentFault(int index, Assignment assignment, String cause, boolean follows) {
  /** Those that need mending: the others follow from them. */
  public static List<AssignmentFault> causes(List<AssignmentFault> faults) {
    List<AssignmentFault> own = faults.stream().filter(fault -> !fault.follows()).toList();
    return own.isEmpty() ? faults : own;
  }
}

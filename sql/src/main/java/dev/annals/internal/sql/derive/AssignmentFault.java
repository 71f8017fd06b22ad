package dev.annals.internal.sql.derive;

import java.util.List;

/**
 * Why an assignment cannot run.
 *
 * @param index the assignment's place in the list, from 0
 * @param follows whether the assignment fails only because it uses another that is at fault
 */
public record AssignmentFault(int index, Assignment assignment, String cause, boolean follows) {
  /** Returns the faults that need mending, without those that merely follow from them. */
  public static List<AssignmentFault> causes(List<AssignmentFault> faults) {
    List<AssignmentFault> own = faults.stream().filter(fault -> !fault.follows()).toList();
    return own.isEmpty() ? faults : own;
  }
}

package dev.annals.stages;

import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.derive.DerivationProgram;
import dev.annals.internal.sql.derive.StagedQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Puts each assignment in the earliest stage that the values it uses allow. */
public final class StagePlanner {
  private StagePlanner() {}

  /**
   * Plans assignments of the form {@code name := expression} on a table with these columns. Each
   * may use the names before it, and assign a name or a column again. Names that begin with {@code
   * _} stay out of the result.
   *
   * @throws IllegalArgumentException with the line and the cause of each mistake
   */
  public static StagePlan plan(
      String table, List<String> columns, List<String> assignments, SqlParser parser) {
    List<Assignment> read = new ArrayList<>();
    for (String line : assignments) {
      read.add(
          Assignment.parse(line)
              .orElseThrow(() -> new IllegalArgumentException(at(read.size(), Assignment.FORM))));
    }
    DerivationProgram program = DerivationProgram.of(columns, read, parser);
    if (!program.faults().isEmpty()) {
      throw new IllegalArgumentException(
          AssignmentFault.causes(program.faults()).stream()
              .map(fault -> at(fault.index(), fault.cause()))
              .collect(Collectors.joining("\n")));
    }
    return program.on(StagedQuery.quoted(table));
  }

  private static String at(int index, String mistake) {
    return "line " + (index + 1) + ": " + mistake;
  }
}

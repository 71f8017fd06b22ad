package dev.annals.internal.store.files;

import dev.annals.Summary;
import java.util.List;

/** What a build said of a register, in a form that can be stored. */
public record RegisterOutcome(
    String name, List<Integer> years, long rows, long undatedRows, int variables, long invalidCells)
    implements Summary.RegisterResult {

  public static RegisterOutcome of(Summary.RegisterResult result) {
    return new RegisterOutcome(
        result.name(),
        result.years(),
        result.rows(),
        result.undatedRows(),
        result.variables(),
        result.invalidCells());
  }
}

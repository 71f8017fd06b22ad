package dev.annals.internal.use.report;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.message.Phrases;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a register's card says of its findings, and of the variables that need attention.
 *
 * @param variables how many have any concern
 * @param reasons how many have each, such as "3 with invalid cells, 1 with findings"
 * @param findings the worst of those that the user has not accepted
 * @param open how many of those there are
 * @param command lists all the open ones
 */
public record RegisterAttention(
    long variables,
    String reasons,
    List<ShownFinding> findings,
    int open,
    long accepted,
    String command) {
  private static final int MOST_FINDINGS = 200;

  static RegisterAttention of(
      RegisterFindings register, List<ShownFinding> open, Collection<VariableRow> rows) {
    String reasons =
        Stream.of(VariableConcern.values())
            .flatMap(
                concern -> {
                  long count =
                      rows.stream().filter(row -> row.concerns().contains(concern)).count();
                  return count == 0
                      ? Stream.empty()
                      : Stream.of(Phrases.number(count) + " with " + concern.reason());
                })
            .collect(joining(", "));
    return new RegisterAttention(
        rows.stream().filter(row -> !row.concerns().isEmpty()).count(),
        reasons,
        open.stream().limit(MOST_FINDINGS).toList(),
        open.size(),
        register.checked().stream().filter(finding -> finding.acceptedNote() != null).count(),
        register
            .disclosure()
            .command(List.of("check"), List.of(), register.dictionary().register()));
  }

  /** Such as "3 findings, beside 1 that you have accepted". */
  public String heading() {
    return (open == 0 ? "No findings" : Phrases.count(open, "finding"))
        + (accepted == 0 ? "" : ", beside " + Phrases.number(accepted) + " that you have accepted");
  }
}

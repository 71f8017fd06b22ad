package dev.annals.internal.sql.dictionary;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A register: its parts, and the variables that their columns make.
 *
 * @param parts oldest first
 * @param variables in column order
 * @param misfits the columns with cells that their uniclass does not take
 */
public record Dictionary(
    String register, List<Part> parts, List<Variable> variables, List<Misfit> misfits) {

  /** So many cells of a column are invalid. */
  public record Misfit(Variable variable, Occurrence occurrence, long cells) {}

  /** Describes the parts, keeping every earlier choice. */
  public static Dictionary of(
      String register, List<Part> parts, Choices choices, Evidence evidence) {
    List<Part> ordered = parts.stream().sorted(comparing(Part::year, Part.YEAR_ORDER)).toList();
    List<Variable> variables = VariableOrder.sort(variables(ordered, choices, evidence), choices);
    return new Dictionary(register, ordered, variables, misfits(variables, evidence));
  }

  public long rows() {
    return parts.stream().mapToLong(Part::rows).sum();
  }

  public long invalidCells() {
    return misfits.stream().mapToLong(Misfit::cells).sum();
  }

  public boolean hasPeriods() {
    return parts.stream().anyMatch(Part::hasPeriods);
  }

  private static List<Variable> variables(List<Part> parts, Choices choices, Evidence evidence) {
    Map<String, List<Occurrence>> byUniname = new Uninames(choices, parts).group();
    Map<String, Proposal> proposals = new HashMap<>();
    byUniname.forEach((uniname, occurrences) -> proposals.put(uniname, new Proposal(occurrences)));
    Evidence.Answers answers =
        evidence.answer(proposals.values().stream().flatMap(p -> p.questions().stream()).toList());
    Map<String, Choices.KnownVariable> known = new HashMap<>();
    choices
        .variables()
        .forEach(variable -> known.put(PartColumn.fold(variable.uniname()), variable));

    List<Variable> variables = new ArrayList<>();
    byUniname.forEach(
        (uniname, occurrences) -> {
          Choices.KnownVariable before = known.get(PartColumn.fold(uniname));
          long having = occurrences.stream().map(o -> o.part().file().path()).distinct().count();
          variables.add(
              new Variable(
                  uniname,
                  requireNonNull(proposals.get(uniname)).decide(answers),
                  before == null ? null : before.chosen(),
                  100.0 * having / parts.size(),
                  occurrences));
        });
    return variables;
  }

  private static List<Misfit> misfits(List<Variable> variables, Evidence evidence) {
    record Asked(Variable variable, Occurrence occurrence, Question question) {}
    List<Asked> asked = new ArrayList<>();
    for (Variable variable : variables) {
      for (Occurrence occurrence : variable.occurrences()) {
        occurrence
            .misfits(variable.uniclass())
            .ifPresent(question -> asked.add(new Asked(variable, occurrence, question)));
      }
    }
    Evidence.Answers answers = evidence.answer(asked.stream().map(Asked::question).toList());
    return asked.stream()
        .map(one -> new Misfit(one.variable(), one.occurrence(), answers.to(one.question())))
        .filter(misfit -> misfit.cells() > 0)
        .toList();
  }
}

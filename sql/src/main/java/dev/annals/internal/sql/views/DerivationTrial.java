package dev.annals.internal.sql.views;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.derive.DerivationProgram;
import dev.annals.internal.sql.derive.DerivationStep;
import dev.annals.internal.sql.derive.StagedQuery;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Runs the derivations on the first rows of each part, where most that fail on values do. */
public final class DerivationTrial {
  private static final int ROWS = 2048;

  private final List<DerivationStep> steps;
  private final DataProbe evidence;
  private final String rows;

  private DerivationTrial(
      RegisterDictionary dictionary, DataProbe evidence, Predicate<Part> whole) {
    this.steps = dictionary.derived().program().steps();
    this.evidence = evidence;
    Set<String> used = new HashSet<>();
    steps.forEach(step -> used.addAll(step.uses()));
    dictionary.lookups().tables().forEach(table -> used.add(table.variable().uniname()));
    List<Variable> variables =
        dictionary.variables().stream().filter(v -> used.contains(v.uniname())).toList();
    PartSelects selects = new PartSelects(dictionary);
    List<QueryPart> starts = new ArrayList<>();
    for (Part part : dictionary.parts()) {
      QueryPart all = selects.of(part, variables);
      starts.add(whole.test(part) ? all : DSL.sql("{0} limit {1}", all, inline(ROWS)));
    }
    this.rows =
        "("
            + SqlFragments.render(
                new LookupColumns(dictionary).joinTo(SqlFragments.unionAll(starts), used::contains))
            + ")";
  }

  /** The first derivation that fails, if any does. */
  public static Optional<AssignmentFault> of(RegisterDictionary dictionary, DataProbe evidence) {
    return of(dictionary, evidence, part -> false);
  }

  /** The first derivation that fails, trying every row of the parts that {@code whole} accepts. */
  public static Optional<AssignmentFault> of(
      RegisterDictionary dictionary, DataProbe evidence, Predicate<Part> whole) {
    return dictionary.derived().program().steps().isEmpty()
        ? Optional.empty()
        : new DerivationTrial(dictionary, evidence, whole).firstFault();
  }

  private Optional<AssignmentFault> firstFault() {
    int sound = 0;
    int failing = steps.size();
    Optional<String> cause = run(failing);
    while (cause.isPresent() && failing - sound > 1) {
      int half = (sound + failing) / 2;
      Optional<String> earlier = run(half);
      if (earlier.isPresent()) {
        failing = half;
        cause = earlier;
      } else {
        sound = half;
      }
    }
    DerivationStep step = steps.get(failing - 1);
    return cause.map(why -> new AssignmentFault(step.index(), step.assignment(), why, false));
  }

  private Optional<String> run(int count) {
    Map<String, String> all = new LinkedHashMap<>();
    steps.subList(0, count).forEach(step -> all.put(step.column(), step.column()));
    DerivationProgram first = new DerivationProgram(steps.subList(0, count), all, List.of());
    return evidence.failure(
        "select max(hash(columns(*))) from (" + StagedQuery.DUCKDB.select(first, rows) + ")");
  }
}

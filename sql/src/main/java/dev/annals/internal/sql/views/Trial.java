package dev.annals.internal.sql.views;

import static java.util.stream.Collectors.toSet;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.derive.Fault;
import dev.annals.internal.sql.derive.Program;
import dev.annals.internal.sql.derive.Stages;
import dev.annals.internal.sql.derive.Step;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Evidence;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Runs the derivations on the first rows of each part, where most that fail on values do. */
public final class Trial {
  private static final int ROWS = 2048;

  private final List<Step> steps;
  private final Evidence evidence;
  private final String rows;

  private Trial(Dictionary dictionary, Evidence evidence) {
    this.steps = dictionary.derived().program().steps();
    this.evidence = evidence;
    Set<String> used = steps.stream().flatMap(step -> step.uses().stream()).collect(toSet());
    List<Variable> variables =
        dictionary.variables().stream().filter(v -> used.contains(v.uniname())).toList();
    PartSelects selects = new PartSelects(dictionary);
    List<QueryPart> starts = new ArrayList<>();
    for (Part part : dictionary.parts()) {
      starts.add(DSL.sql("{0} limit {1}", selects.of(part, variables), inline(ROWS)));
    }
    this.rows = "(" + Sql.render(Sql.unionAll(starts)) + ")";
  }

  /** The first derivation that fails, if any does. */
  public static Optional<Fault> of(Dictionary dictionary, Evidence evidence) {
    return dictionary.derived().program().steps().isEmpty()
        ? Optional.empty()
        : new Trial(dictionary, evidence).firstFault();
  }

  private Optional<Fault> firstFault() {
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
    Step step = steps.get(failing - 1);
    return cause.map(why -> new Fault(step.index(), step.assignment(), why, false));
  }

  private Optional<String> run(int count) {
    Map<String, String> all = new LinkedHashMap<>();
    steps.subList(0, count).forEach(step -> all.put(step.column(), step.column()));
    Program first = new Program(steps.subList(0, count), all, List.of());
    return evidence.failure(
        "select max(hash(columns(*))) from (" + Stages.DUCKDB.select(first, rows) + ")");
  }
}

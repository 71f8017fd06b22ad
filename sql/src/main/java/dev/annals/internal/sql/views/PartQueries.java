package dev.annals.internal.sql.views;

import static dev.annals.internal.sql.SqlFragments.column;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.derive.DerivationProgram;
import dev.annals.internal.sql.derive.DerivationStep;
import dev.annals.internal.sql.derive.ExpressionTrait;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Some columns of a register's view, for one part, as a query that needs no view to exist. */
public final class PartQueries {
  private final RegisterDictionary dictionary;
  private final PartSelects selects;
  private final Map<String, Variable> variables;

  public PartQueries(RegisterDictionary dictionary) {
    this.dictionary = dictionary;
    this.selects = new PartSelects(dictionary);
    this.variables =
        dictionary.variables().stream().collect(toMap(Variable::uniname, variable -> variable));
  }

  /**
   * Returns a query with these columns, {@code year}, and {@code period} if the register has it.
   */
  public QueryPart rows(Part part, List<String> names) {
    List<DerivationStep> steps = stepsFor(names);
    List<Variable> used = variablesFor(names, steps);
    if (steps.isEmpty()) {
      return selects.of(part, used);
    }
    Map<String, String> result = new LinkedHashMap<>(dictionary.derived().program().result());
    Set<String> own = dictionary.hasPeriods() ? Set.of(Part.YEAR, Part.PERIOD) : Set.of(Part.YEAR);
    result.keySet().removeIf(name -> !names.contains(name) && !own.contains(name));
    QueryPart source =
        SqlFragments.unionAll(
            partsFor(part, steps).stream().map(p -> selects.of(p, used)).toList());
    String derived =
        new DerivationProgram(steps, result, List.of())
            .on("(" + SqlFragments.render(source) + ")")
            .sql();
    return DSL.sql(
        "select * from ({0}) where {1} is not distinct from {2}",
        DSL.raw(derived), column(Part.YEAR), inline(part.year()));
  }

  /** Returns a text that changes whenever the column's values in the part may have. */
  public String definition(Part part, String name) {
    List<DerivationStep> steps = stepsFor(List.of(name));
    StringJoiner text = new StringJoiner("\n");
    for (DerivationStep step : steps) {
      boolean isFleeting = !Set.of(ExpressionTrait.WINDOW).containsAll(step.traits());
      text.add(isFleeting ? UUID.randomUUID().toString() : step.column() + step.expression());
    }
    for (Part read : partsFor(part, steps)) {
      text.add(read.id() + read.year() + read.runs());
      for (Variable variable : variablesFor(List.of(name), steps)) {
        String value = SqlFragments.render(selects.value(read, variable));
        // A factor gains levels from later years, which leaves its values in this one as they are.
        StoredType type = variable.uniclass().type();
        text.add(type.isFactor() ? value.replace(type.name(), "ENUM") : value + type.name());
      }
    }
    return text.toString();
  }

  /** A window may look at the rows of any year. */
  private List<Part> partsFor(Part part, List<DerivationStep> steps) {
    return steps.stream().anyMatch(step -> step.traits().contains(ExpressionTrait.WINDOW))
        ? dictionary.parts()
        : List.of(part);
  }

  private List<Variable> variablesFor(List<String> names, List<DerivationStep> steps) {
    return Stream.concat(names.stream(), steps.stream().flatMap(step -> step.uses().stream()))
        .distinct()
        .filter(variables::containsKey)
        .map(name -> requireNonNull(variables.get(name)))
        .toList();
  }

  /** Returns the derivations that these columns need, in order. */
  private List<DerivationStep> stepsFor(List<String> names) {
    DerivationProgram program = dictionary.derived().program();
    Set<String> wanted = new HashSet<>();
    names.forEach(name -> wanted.add(program.result().getOrDefault(name, name)));
    List<DerivationStep> steps = new ArrayList<>();
    for (int i = program.steps().size() - 1; i >= 0; i--) {
      DerivationStep step = program.steps().get(i);
      if (wanted.contains(step.column())) {
        steps.add(0, step);
        wanted.addAll(step.uses());
      }
    }
    return steps;
  }
}

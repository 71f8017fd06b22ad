package dev.annals.internal.sql.dictionary;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.sql.Names;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.Uniclasses;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.Derived;
import dev.annals.internal.sql.derive.Sandbox;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A register: its parts, and the variables that their columns make.
 *
 * @param parts oldest first
 * @param variables in column order
 * @param conversions one for each column in the register that has values
 * @param choices those that give this dictionary again
 * @param derived what the derivations among the choices add to the variables
 */
public record Dictionary(
    String register,
    List<Part> parts,
    List<Variable> variables,
    List<Conversion> conversions,
    Choices choices,
    SourceRules<Recode> sourceRecodes,
    SourceRules<ValueLabel> sourceLabels,
    Derived derived) {

  /**
   * Describes the parts, keeping every choice. Its classes are ones that {@link Uniclasses} reads.
   */
  public static Dictionary of(
      String register, List<Part> parts, Choices choices, Evidence evidence) {
    List<Part> ordered = parts.stream().sorted(comparing(Part::year, Part.YEAR_ORDER)).toList();
    Uninames uninames = new Uninames(choices, ordered);
    SourceRules<Recode> missing = SourceRules.recodes(uninames.groups());
    List<Variable> variables =
        VariableOrder.sort(
            variables(
                Recoding.apply(
                    uninames.groups(), missing.under(choices.recodes()), choices, evidence),
                ordered.size(),
                choices,
                evidence),
            choices);
    // A variable whose years are gone keeps its class and label, in case they come back.
    Stream<Choices.KnownVariable> absent =
        choices.variables().stream()
            .filter(known -> known.isChoice() && !uninames.groups().containsKey(known.uniname()));
    Choices complete =
        new Choices(
            Stream.concat(variables.stream().map(Variable::known), absent).toList(),
            !VariableOrder.isStandard(variables, Variable::coverage, Variable::uniname),
            uninames.columns(),
            choices.recodes(),
            choices.labels(),
            List.of());
    return new Dictionary(
            register,
            ordered,
            variables,
            Conversion.of(variables, evidence),
            complete,
            missing,
            SourceRules.labels(uninames.groups(), choices.recodes()),
            Derived.NONE)
        .with(choices.derivations(), evidence::sandbox);
  }

  /** With these derivations in place of its own. */
  public Dictionary with(List<Assignment> derivations, Supplier<Sandbox> sandboxes) {
    return new Dictionary(
        register,
        parts,
        variables,
        conversions,
        choices.with(derivations),
        sourceRecodes,
        sourceLabels,
        check(derivations, sandboxes).runnable());
  }

  /** What these derivations would add, however many stages they take. */
  public Derived check(List<Assignment> derivations, Supplier<Sandbox> sandboxes) {
    if (derivations.isEmpty()) {
      return Derived.NONE;
    }
    try (Sandbox sandbox = sandboxes.get()) {
      return Derived.of(columnTypes(), List.copyOf(ownColumns().keySet()), derivations, sandbox);
    }
  }

  /** The columns of each part's view, in order. */
  public Map<String, StoredType> columnTypes() {
    Map<String, StoredType> types = new LinkedHashMap<>();
    variables.forEach(variable -> types.put(variable.uniname(), variable.uniclass().type()));
    types.putAll(ownColumns());
    return types;
  }

  /** The variables as the register's view has them. A derived one has no occurrences. */
  public List<Variable> shown() {
    if (choices.derivations().isEmpty()) {
      return variables;
    }
    Map<String, Variable> byName = new HashMap<>();
    variables.forEach(variable -> byName.put(variable.uniname(), variable));
    derived.columns().forEach(column -> byName.put(column.name(), Variable.derived(column)));
    return derived.program().result().keySet().stream()
        .map(byName::get)
        .filter(Objects::nonNull)
        .toList();
  }

  /** For those who read the register's view: its variables are those of {@link #shown}. */
  public Dictionary asShown() {
    return new Dictionary(
        register, parts, shown(), conversions, choices, sourceRecodes, sourceLabels, derived);
  }

  /** The recodes in force: the user's, and the codes that sources declare missing. */
  public List<Recode> recodes() {
    return sourceRecodes.under(choices.recodes());
  }

  /** The value labels in force: the user's, and the sources'. */
  public List<ValueLabel> labels() {
    return sourceLabels.under(choices.labels());
  }

  public long rows() {
    return parts.stream().mapToLong(Part::rows).sum();
  }

  public long invalidCells() {
    return conversions.stream().mapToLong(Conversion::invalidCells).sum();
  }

  public boolean hasPeriods() {
    return parts.stream().anyMatch(Part::hasPeriods);
  }

  /** The variable of this name, in any letter case. */
  public Optional<Variable> variable(String uniname) {
    String folded = Names.fold(uniname);
    return variables.stream()
        .filter(variable -> Names.fold(variable.uniname()).equals(folded))
        .findAny();
  }

  /** Whether the register needs this name for a column of its own. */
  public boolean isReserved(String uniname) {
    return Uninames.reserved(parts).contains(Names.fold(uniname));
  }

  private Map<String, StoredType> ownColumns() {
    Map<String, StoredType> types = new LinkedHashMap<>();
    types.put(Part.YEAR, Plain.INT32.type());
    if (hasPeriods()) {
      types.put(Part.PERIOD, StoredType.VARCHAR);
    }
    types.put(Part.SOURCE_FILE, StoredType.VARCHAR);
    return types;
  }

  private static List<Variable> variables(
      Map<String, List<Occurrence>> groups, int parts, Choices choices, Evidence evidence) {
    Map<String, Proposal> proposals = new HashMap<>();
    groups.forEach((uniname, occurrences) -> proposals.put(uniname, new Proposal(occurrences)));
    Evidence.Answers answers =
        evidence.answer(proposals.values().stream().flatMap(p -> p.questions().stream()).toList());
    Map<String, Choices.KnownVariable> known = new HashMap<>();
    choices.variables().forEach(variable -> known.putIfAbsent(variable.uniname(), variable));

    List<Variable> variables = new ArrayList<>();
    groups.forEach(
        (uniname, occurrences) -> {
          Choices.KnownVariable own =
              known.getOrDefault(uniname, new Choices.KnownVariable(uniname, null, null));
          Uniclass proposed = requireNonNull(proposals.get(uniname)).decide(answers);
          Uniclass uniclass =
              own.uniclass() == null ? proposed : Uniclasses.parse(own.uniclass()).orElseThrow();
          long having = occurrences.stream().map(o -> o.part().id()).distinct().count();
          variables.add(
              new Variable(
                  own,
                  uniclass instanceof Uniclass.Factor ? Levels.of(occurrences, evidence) : uniclass,
                  proposed,
                  100.0 * having / parts,
                  occurrences));
        });
    return variables;
  }
}

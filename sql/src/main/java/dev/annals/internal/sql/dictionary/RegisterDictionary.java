package dev.annals.internal.sql.dictionary;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A register: its parts, and the variables that their columns make.
 *
 * @param parts oldest first
 * @param variables in column order
 * @param conversions one for each column in the register that has values
 * @param choices the choices, completed with every variable and column that the parts have
 * @param lookups what the lookups among the choices add to the variables
 * @param derived what the derivations among the choices add to the variables
 */
public record RegisterDictionary(
    String register,
    List<Part> parts,
    List<Variable> variables,
    List<ColumnConversion> conversions,
    Choices choices,
    SourceRules<Recode> sourceRecodes,
    SourceRules<ValueLabel> sourceLabels,
    RegisterLookups lookups,
    CheckedProgram derived) {

  /** Makes the dictionary of these parts. Every class among the choices must have been checked. */
  public static RegisterDictionary of(
      String register, List<Part> parts, Choices choices, DataProbe probe) {
    List<Part> ordered = parts.stream().sorted(comparing(Part::year, Part.YEAR_ORDER)).toList();
    UninameMapper uninames = new UninameMapper(choices, ordered);
    SourceRules<Recode> missing = SourceRules.recodes(uninames.groups());
    List<Variable> variables =
        VariableOrder.sort(
            variables(
                VariableRecoder.apply(
                    uninames.groups(), missing.under(choices.all(Recode.class)), choices, probe),
                ordered.size(),
                choices,
                probe),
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
            choices.lists());
    List<ColumnConversion> conversions = ColumnConversion.of(variables, probe);
    RegisterLookups lookups =
        RegisterLookups.of(choices.all(Lookup.class), variables, conversions, probe);
    return new RegisterDictionary(
            register,
            ordered,
            variables,
            conversions,
            complete,
            missing,
            SourceRules.labels(uninames.groups(), choices.all(Recode.class))
                .overruledBy(lookups.labels()),
            lookups,
            CheckedProgram.NONE)
        .with(choices.derivations(), probe::sandbox);
  }

  /** Returns the dictionary of the same parts in a copy of the store, which it does not open. */
  public RegisterDictionary movedTo(List<Part> copies, DataProbe probe) {
    Choices plain = choices.with(Lookup.class, List.of()).with(Assignment.class, List.of());
    RegisterDictionary moved = of(register, copies, plain, probe);
    return new RegisterDictionary(
        register,
        moved.parts,
        moved.variables,
        moved.conversions,
        choices,
        sourceRecodes,
        sourceLabels,
        lookups.beside(copies.get(0)),
        derived);
  }

  /** Returns the dictionary with these derivations in place of its own. */
  public RegisterDictionary with(
      List<Assignment> derivations, Supplier<ExpressionSandbox> sandboxes) {
    return new RegisterDictionary(
        register,
        parts,
        variables,
        conversions,
        choices.with(Assignment.class, derivations),
        sourceRecodes,
        sourceLabels,
        lookups,
        check(derivations, sandboxes).runnable());
  }

  /** Returns the dictionary with choices that differ only in what leaves the views as they are. */
  public RegisterDictionary withChecks(Choices other) {
    return new RegisterDictionary(
        register,
        parts,
        variables,
        conversions,
        other,
        sourceRecodes,
        sourceLabels,
        lookups,
        derived);
  }

  /** Returns the columns that these derivations would add, however many stages they take. */
  public CheckedProgram check(List<Assignment> derivations, Supplier<ExpressionSandbox> sandboxes) {
    if (derivations.isEmpty() && lookups.byTarget().isEmpty()) {
      return CheckedProgram.NONE;
    }
    try (ExpressionSandbox sandbox = sandboxes.get()) {
      return CheckedProgram.of(
          columnTypes(), List.copyOf(ownColumns().keySet()), derivations, sandbox);
    }
  }

  /** Whether the register's view has more than the columns of its parts' views. */
  public boolean addsColumns() {
    return !choices.derivations().isEmpty() || !lookups.byTarget().isEmpty();
  }

  /** The columns that derivations start from: those of each part's view, and the lookups'. */
  public Map<String, StoredType> columnTypes() {
    Map<String, StoredType> types = new LinkedHashMap<>();
    variables.forEach(variable -> types.put(variable.uniname(), variable.uniclass().type()));
    lookups
        .byTarget()
        .forEach((name, tables) -> types.put(name, tables.get(0).valueClass().type()));
    types.putAll(ownColumns());
    return types;
  }

  /** The variables as the register's view has them. A derived one has no occurrences. */
  public List<Variable> shown() {
    if (!addsColumns()) {
      return variables;
    }
    Map<String, Variable> byName = new HashMap<>();
    variables.forEach(variable -> byName.put(variable.uniname(), variable));
    lookups.variables(this::ownLabel).forEach(variable -> byName.put(variable.uniname(), variable));
    derived
        .columns()
        .forEach(
            column -> byName.put(column.name(), Variable.derived(column, ownLabel(column.name()))));
    return derived.program().result().keySet().stream()
        .map(byName::get)
        .filter(Objects::nonNull)
        .toList();
  }

  /**
   * Returns the dictionary as a reader of the view sees it, with the variables of {@link #shown}.
   */
  public RegisterDictionary asShown() {
    return new RegisterDictionary(
        register,
        parts,
        shown(),
        conversions,
        choices,
        sourceRecodes,
        sourceLabels,
        lookups,
        derived);
  }

  /** Returns the label that the user gave a variable, derived or not. */
  public @Nullable String ownLabel(String uniname) {
    return choices.variables().stream()
        .filter(known -> known.uniname().equalsIgnoreCase(uniname))
        .findFirst()
        .map(Choices.KnownVariable::label)
        .orElse(null);
  }

  /** Returns the choices without the labels of these derived variables. */
  public Choices choicesWithoutDerivedLabels(List<String> names) {
    List<String> derivedOnly = names.stream().filter(name -> variable(name).isEmpty()).toList();
    List<Choices.KnownVariable> kept = new ArrayList<>(choices.variables());
    kept.removeIf(known -> derivedOnly.stream().anyMatch(known.uniname()::equalsIgnoreCase));
    return new Choices(kept, choices.ownOrder(), choices.columns(), choices.lists());
  }

  /** The recodes in force: the user's, and the codes that sources declare missing. */
  public List<Recode> recodes() {
    return sourceRecodes.under(choices.all(Recode.class));
  }

  /** The value labels in force: the user's, and the sources'. */
  public List<ValueLabel> labels() {
    return sourceLabels.under(choices.all(ValueLabel.class));
  }

  public long rows() {
    return parts.stream().mapToLong(Part::rows).sum();
  }

  public long invalidCells() {
    return conversions.stream().mapToLong(ColumnConversion::invalidCells).sum();
  }

  public boolean hasPeriods() {
    return parts.stream().anyMatch(Part::hasPeriods);
  }

  /** The variable of this name, in any letter case. */
  public Optional<Variable> variable(String uniname) {
    String folded = NameComparison.fold(uniname);
    return variables.stream()
        .filter(variable -> NameComparison.fold(variable.uniname()).equals(folded))
        .findAny();
  }

  /** Whether the register needs this name for a column of its own. */
  public boolean isReserved(String uniname) {
    return UninameMapper.reserved(parts).contains(NameComparison.fold(uniname));
  }

  private Map<String, StoredType> ownColumns() {
    Map<String, StoredType> types = new LinkedHashMap<>();
    types.put(Part.YEAR, PlainClass.INT32.type());
    if (hasPeriods()) {
      types.put(Part.PERIOD, StoredType.VARCHAR);
    }
    types.put(Part.SOURCE_FILE, StoredType.VARCHAR);
    return types;
  }

  private static List<Variable> variables(
      Map<String, List<VariableOccurrence>> groups, int parts, Choices choices, DataProbe probe) {
    Map<String, ClassProposal> proposals = new HashMap<>();
    groups.forEach(
        (uniname, occurrences) -> proposals.put(uniname, new ClassProposal(occurrences)));
    DataProbe.Answers answers =
        probe.answer(proposals.values().stream().flatMap(p -> p.questions().stream()).toList());
    Map<String, Choices.KnownVariable> known = new HashMap<>();
    choices.variables().forEach(variable -> known.putIfAbsent(variable.uniname(), variable));

    List<Variable> variables = new ArrayList<>();
    groups.forEach(
        (uniname, occurrences) -> {
          Choices.KnownVariable own =
              known.getOrDefault(uniname, new Choices.KnownVariable(uniname, null, null));
          Uniclass proposed = requireNonNull(proposals.get(uniname)).decide(answers);
          Uniclass uniclass = own.chosenClass().orElse(proposed);
          long having = occurrences.stream().map(o -> o.part().id()).distinct().count();
          variables.add(
              new Variable(
                  own,
                  uniclass instanceof Uniclass.Factor
                      ? FactorLevels.of(occurrences, probe)
                      : uniclass,
                  proposed,
                  100.0 * having / parts,
                  occurrences,
                  null));
        });
    return variables;
  }
}

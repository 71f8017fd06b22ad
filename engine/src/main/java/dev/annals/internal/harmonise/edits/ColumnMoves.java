package dev.annals.internal.harmonise.edits;

import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.kinds.VariableMoves;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The choices after some columns have moved to other variables. A variable whose columns all go to
 * one place is renamed or merged. A column that leaves alone takes the choices of its year along.
 */
final class ColumnMoves implements VariableMoves {
  private final Choices was;
  private final Map<Choices.Place, String> targets;

  /** What has become of each variable whose columns all went to one other. */
  private final Map<String, VariableMoves.Target> whole = new HashMap<>();

  /** Where the columns went that left each other variable, with their years. */
  private final Map<String, List<VariableMoves.Target>> departures = new HashMap<>();

  ColumnMoves(RegisterDictionary current, Map<Choices.Place, String> targets) {
    this.was = current.choices();
    this.targets = targets;
    Map<String, String> leaving = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (Variable variable : current.variables()) {
      String name = variable.uniname();
      Map<String, List<@Nullable Integer>> years = new LinkedHashMap<>();
      for (VariableOccurrence column : variable.occurrences()) {
        years
            .computeIfAbsent(targets.getOrDefault(column.place(), name), key -> new ArrayList<>())
            .add(column.part().year());
      }
      if (years.remove(name) == null && years.size() == 1) {
        leaving.put(name, years.keySet().iterator().next());
      } else {
        taken.add(name);
        years.forEach(
            (target, moved) ->
                departures
                    .computeIfAbsent(name, key -> new ArrayList<>())
                    .add(new VariableMoves.Target(target, moved)));
      }
    }
    Map<String, Set<String>> origins = origins(current);
    for (Variable variable : current.variables()) {
      String target = leaving.get(variable.uniname());
      if (target != null) {
        boolean isRename =
            !taken.contains(target) && origins.getOrDefault(target, Set.of()).size() == 1;
        whole.put(
            variable.uniname(),
            new VariableMoves.Target(target, isRename ? null : variable.years()));
      }
    }
  }

  @Override
  public Optional<VariableMoves.Target> targetOf(String uniname) {
    return Optional.of(whole.getOrDefault(uniname, new VariableMoves.Target(uniname, null)));
  }

  @Override
  public List<VariableMoves.Target> departuresFrom(String uniname) {
    return departures.getOrDefault(uniname, List.of());
  }

  Choices choices() {
    List<Choices.KnownColumn> columns = was.columns().stream().map(this::moved).toList();
    return ChoiceKinds.collect(
        new Choices(variables(), was.ownOrder(), columns, Map.of()), this::followed);
  }

  /** Returns the variables that give columns to each variable. */
  private Map<String, Set<String>> origins(RegisterDictionary current) {
    Map<String, Set<String>> origins = new HashMap<>();
    for (Variable variable : current.variables()) {
      variable.occurrences().stream()
          .map(column -> targets.get(column.place()))
          .filter(Objects::nonNull)
          .forEach(
              target ->
                  origins.computeIfAbsent(target, key -> new HashSet<>()).add(variable.uniname()));
    }
    return origins;
  }

  /** A variable that stays has its own class and label, and a new one those of its first donor. */
  private List<Choices.KnownVariable> variables() {
    Set<String> staying = new HashSet<>();
    was.variables().forEach(known -> staying.add(known.uniname()));
    staying.removeAll(whole.keySet());
    Map<String, Choices.KnownVariable> variables = new LinkedHashMap<>();
    for (Choices.KnownVariable known : was.variables()) {
      String name = targetOf(known.uniname()).orElseThrow().uniname();
      if (name.equals(known.uniname()) || !staying.contains(name)) {
        variables.putIfAbsent(
            name, new Choices.KnownVariable(name, known.uniclass(), known.label()));
      }
    }
    targets.values().stream()
        .sorted()
        .forEach(name -> variables.putIfAbsent(name, new Choices.KnownVariable(name, null, null)));
    return List.copyOf(variables.values());
  }

  private Choices.KnownColumn moved(Choices.KnownColumn column) {
    String target = targets.get(column.place());
    String old = column.uniname();
    return column.in(
        target != null || old == null ? target : targetOf(old).orElseThrow().uniname());
  }

  private <T> List<T> followed(ChoiceKind<T> kind) {
    return follow(kind, was.all(kind.type()));
  }
}

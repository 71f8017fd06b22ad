package dev.annals.internal.harmonise.checks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueRule;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says how two dictionaries of the same parts differ. */
final class DictionaryDiff {
  private final RegisterDictionary before;
  private final RegisterDictionary after;
  private final Map<Choices.Place, Variable> was = new HashMap<>();
  private final Map<Choices.Place, Variable> is = new HashMap<>();

  /** The new name of each variable that lives on. */
  private final Map<String, String> successors = new HashMap<>();

  private final List<String> lines = new ArrayList<>();

  DictionaryDiff(RegisterDictionary before, RegisterDictionary after) {
    this.before = before;
    this.after = after;
    before
        .variables()
        .forEach(variable -> variable.occurrences().forEach(o -> was.put(o.place(), variable)));
    after
        .variables()
        .forEach(variable -> variable.occurrences().forEach(o -> is.put(o.place(), variable)));
  }

  List<String> lines() {
    after.variables().forEach(this::compare);
    for (Variable variable : before.variables()) {
      List<VariableOccurrence> left =
          variable.occurrences().stream().filter(o -> !is.containsKey(o.place())).toList();
      if (!left.isEmpty()) {
        lines.add(
            variable.uniname()
                + ": "
                + columns(left)
                + " leaves the register, and stays in the Parquet");
      }
    }
    compare("recode of ", before.choices().recodes(), after.choices().recodes());
    compare("label of ", before.choices().labels(), after.choices().labels());
    compareDerivations(before.choices().derivations(), after.choices().derivations());
    List<String> kept =
        before.variables().stream()
            .map(v -> successors.get(v.uniname()))
            .filter(Objects::nonNull)
            .toList();
    if (!kept.equals(
        after.variables().stream()
            .map(Variable::uniname)
            .filter(new HashSet<>(kept)::contains)
            .toList())) {
      lines.add("the columns are in a new order");
    }
    return lines;
  }

  /** What columns gain and lose by moving to another variable. Call {@link #lines} first. */
  List<String> sideEffects() {
    return Stream.concat(
            sideEffects("recode", before.recodes(), after.recodes()),
            sideEffects("label", before.labels(), after.labels()))
        .toList();
  }

  private <T extends ValueRule<T>> Stream<String> sideEffects(
      String kind, List<T> earlier, List<T> now) {
    Map<String, List<T>> had = earlier.stream().collect(groupingBy(ValueRule::uniname));
    Map<String, List<T>> has = now.stream().collect(groupingBy(ValueRule::uniname));
    Map<String, String> ancestors = new HashMap<>();
    successors.forEach((old, name) -> ancestors.put(name, old));
    Map<String, List<VariableOccurrence>> effects = new LinkedHashMap<>();
    for (Variable variable : after.variables()) {
      String name = variable.uniname();
      for (VariableOccurrence o : variable.occurrences()) {
        Variable old = was.get(o.place());
        if (old == null || name.equals(successors.get(old.uniname()))) {
          continue;
        }
        Set<T> lost = inForce(had.get(old.uniname()), o);
        Set<T> gained = inForce(has.get(name), o);
        gained.retainAll(inForce(had.get(ancestors.get(name)), o));
        gained.removeAll(lost);
        lost.removeAll(inForce(has.get(name), o));
        String moved = ", by its move to " + name + ", ";
        if (!gained.isEmpty()) {
          effects
              .computeIfAbsent(
                  moved + "comes under the " + kind + " of " + values(gained),
                  k -> new ArrayList<>())
              .add(o);
        }
        if (!lost.isEmpty()) {
          effects
              .computeIfAbsent(
                  moved + "loses the " + kind + " of " + values(lost), k -> new ArrayList<>())
              .add(o);
        }
      }
    }
    return effects.entrySet().stream().map(one -> columns(one.getValue()) + one.getKey());
  }

  /** The rules of a column's year, without their variable and years. */
  private static <T extends ValueRule<T>> Set<T> inForce(
      @Nullable List<T> rules, VariableOccurrence o) {
    return Stream.ofNullable(rules)
        .flatMap(List::stream)
        .filter(rule -> rule.years().contains(o.part().year()))
        .map(rule -> rule.of("", YearSet.ALL))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static String values(Set<? extends ValueRule<?>> rules) {
    return Phrases.some(rules.stream().map(rule -> '"' + rule.value() + '"').toList());
  }

  private void compare(Variable variable) {
    String name = variable.uniname();
    Map<String, List<VariableOccurrence>> byOrigin =
        variable.occurrences().stream()
            .collect(
                groupingBy(
                    o -> Optional.ofNullable(was.get(o.place())).map(Variable::uniname).orElse(""),
                    LinkedHashMap::new,
                    Collectors.toList()));
    Variable ancestor = null;
    for (Map.Entry<String, List<VariableOccurrence>> origin : byOrigin.entrySet()) {
      Variable old = was.get(origin.getValue().get(0).place());
      boolean whole =
          old != null
              && old.occurrences().stream()
                  .map(o -> is.get(o.place()))
                  .allMatch(now -> now == null || now.uniname().equals(name));
      if (old != null && origin.getKey().equals(name)) {
        ancestor = old;
      } else if (whole && ancestor == null && !byOrigin.containsKey(name)) {
        ancestor = old;
        lines.add(origin.getKey() + " is renamed " + name);
      } else {
        lines.add(
            name
                + ": "
                + (whole ? origin.getKey() + " is merged into it, with " : "takes ")
                + columns(origin.getValue())
                + (whole
                    ? ""
                    : old == null ? " back into the register" : " from " + origin.getKey()));
      }
    }
    if (ancestor != null) {
      successors.put(ancestor.uniname(), name);
      compare(ancestor, variable);
    }
  }

  private void compare(Variable old, Variable now) {
    if (!classText(old).equals(classText(now))) {
      lines.add(
          now.uniname() + ": the class goes from " + classText(old) + " to " + classText(now));
    }
    if (!Objects.equals(old.label(), now.label())) {
      lines.add(
          now.uniname()
              + (now.label() == null ? ": has no label" : ": is labelled \"" + now.label() + "\""));
    }
  }

  private <T extends ValueRule<T>> void compare(String kind, List<T> earlier, List<T> now) {
    List<T> old =
        earlier.stream().map(rule -> rule.of(successor(rule.uniname()), rule.years())).toList();
    Set<T> had = new HashSet<>(old);
    Set<T> has = new HashSet<>(now);
    old.stream()
        .filter(one -> !has.contains(one))
        .forEach(
            one ->
                lines.add(
                    one.isVoid()
                        ? "restored the source's " + kind + subject(one)
                        : "removed " + kind + one));
    now.stream()
        .filter(one -> !had.contains(one))
        .forEach(
            one -> lines.add(one.isVoid() ? "no " + kind + subject(one) : "new " + kind + one));
  }

  private static String subject(ValueRule<?> rule) {
    return rule.uniname() + " " + rule.value() + rule.years().phrase();
  }

  private void compareDerivations(List<Assignment> old, List<Assignment> now) {
    List<Assignment> gone = new ArrayList<>(old);
    List<Assignment> added = new ArrayList<>(now);
    now.forEach(gone::remove);
    old.forEach(added::remove);
    gone.forEach(one -> lines.add("removed derivation " + one));
    added.forEach(one -> lines.add("new derivation " + one));
    if (gone.isEmpty() && added.isEmpty() && !old.equals(now)) {
      lines.add("the derivations are in a new order");
    }
  }

  private String successor(String uniname) {
    return successors.getOrDefault(uniname, uniname);
  }

  private static String classText(Variable variable) {
    return variable.uniclass().text() + (variable.isChosen() ? "" : " (proposed)");
  }

  /** Such as "kom in 2018-2020 and KOM in 2021". */
  private static String columns(List<VariableOccurrence> occurrences) {
    Map<String, List<Integer>> years = new LinkedHashMap<>();
    occurrences.forEach(
        o ->
            years
                .computeIfAbsent(o.column().name(), name -> new ArrayList<>())
                .addAll(Stream.ofNullable(o.part().year()).toList()));
    return years.entrySet().stream()
        .map(one -> one.getKey() + YearSet.of(one.getValue()).phrase())
        .collect(joining(" and "));
  }
}

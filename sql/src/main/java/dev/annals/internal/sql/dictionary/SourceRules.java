package dev.annals.internal.sql.dictionary;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The recodes or the value labels that the sources give, and how the user's lie over them.
 *
 * <p>Choices hold only the user's rules, so a source that is replaced brings its own. A rule that
 * the user deletes is remembered as one that says nothing: a recode to itself, or an empty label.
 */
public final class SourceRules<T extends ValueRule<T>> {
  private final List<T> given;
  private final Map<List<String>, List<T>> byValue;

  /** Each rule names its years one by one. Rules that differ only in their years become one. */
  public SourceRules(Stream<T> rules) {
    Map<T, List<@Nullable Integer>> years = new LinkedHashMap<>();
    rules.forEach(
        rule ->
            years
                .computeIfAbsent(rule.of(rule.uniname(), YearSet.ALL), r -> new ArrayList<>())
                .addAll(rule.years().each()));
    given =
        years.entrySet().stream()
            .map(one -> one.getKey().of(one.getKey().uniname(), YearSet.of(one.getValue())))
            .toList();
    byValue = index(given);
  }

  /** The codes that the sources declare missing. */
  static SourceRules<Recode> recodes(Map<String, List<VariableOccurrence>> variables) {
    return of(
        variables,
        (uniname, o) ->
            o.column().codes().missing().stream()
                .map(code -> new Recode(uniname, o.years(), code, null)));
  }

  /** Returns the sources' labels. The label of a recoded code goes to the code that it becomes. */
  static SourceRules<ValueLabel> labels(
      Map<String, List<VariableOccurrence>> variables, List<Recode> recodes) {
    Map<String, List<Recode>> byVariable = recodes.stream().collect(groupingBy(Recode::uniname));
    return of(
        variables,
        (uniname, o) ->
            recodedLabels(o, byVariable.getOrDefault(uniname, List.of())).entrySet().stream()
                .map(
                    label -> new ValueLabel(uniname, o.years(), label.getKey(), label.getValue())));
  }

  /** Returns these rules with others in the place of those about the same values and years. */
  SourceRules<T> overruledBy(List<T> others) {
    return others.isEmpty()
        ? this
        : new SourceRules<>(Stream.concat(uncovered(others), others.stream()));
  }

  public List<T> given() {
    return given;
  }

  /** The rules in force: the user's, and the sources' for the years in which the user has none. */
  public List<T> under(List<T> own) {
    List<T> all = new ArrayList<>(uncovered(own).toList());
    own.stream()
        .filter(rule -> !rule.isVoid() || !isWithin(rule, rivals(byValue, rule).stream()))
        .forEach(all::add);
    return all;
  }

  /** The user's rules, from a list that showed those in force and has been edited. */
  public List<T> ownOf(List<T> edited) {
    Stream<T> changed = edited.stream().filter(rule -> !isGiven(rule));
    return Stream.concat(changed, uncovered(edited).map(ValueRule::voided)).toList();
  }

  private boolean isGiven(T rule) {
    return isWithin(
        rule,
        rivals(byValue, rule).stream()
            .filter(one -> one.of(rule.uniname(), rule.years()).equals(rule)));
  }

  /** Returns the sources' rules for the years in which none of these is about the same value. */
  private Stream<T> uncovered(List<T> rules) {
    Map<List<String>, List<T>> others = index(rules);
    List<T> uncovered = new ArrayList<>();
    for (T rule : given) {
      List<@Nullable Integer> left = rule.years().each();
      rivals(others, rule).forEach(rival -> left.removeIf(rival.years()::contains));
      if (!left.isEmpty()) {
        uncovered.add(rule.of(rule.uniname(), YearSet.of(left)));
      }
    }
    return uncovered.stream();
  }

  private boolean isWithin(T rule, Stream<T> others) {
    List<T> covering = others.toList();
    return !covering.isEmpty()
        && rule.years().each().stream()
            .allMatch(year -> covering.stream().anyMatch(one -> one.years().contains(year)));
  }

  private Map<List<String>, List<T>> index(List<T> rules) {
    return rules.stream().collect(groupingBy(rule -> List.of(rule.uniname(), rule.value())));
  }

  private List<T> rivals(Map<List<String>, List<T>> index, T rule) {
    return index.getOrDefault(List.of(rule.uniname(), rule.value()), List.of());
  }

  private static <T extends ValueRule<T>> SourceRules<T> of(
      Map<String, List<VariableOccurrence>> variables,
      BiFunction<String, VariableOccurrence, Stream<T>> rules) {
    return new SourceRules<T>(
        variables.entrySet().stream()
            .<T>flatMap(
                variable ->
                    variable.getValue().stream()
                        .filter(o -> !o.column().codes().isEmpty())
                        .flatMap(o -> rules.apply(variable.getKey(), o))));
  }

  /** Returns a column's labels. Codes that are recoded into one keep their labels side by side. */
  public static Map<String, String> recodedLabels(
      VariableOccurrence occurrence, List<Recode> recodes) {
    Map<String, String> targets = new HashMap<>();
    for (Recode recode : recodes) {
      if (recode.to() != null && recode.years().contains(occurrence.part().year())) {
        targets.put(recode.from(), recode.to());
      }
    }
    Map<String, String> labels = new LinkedHashMap<>();
    for (Map.Entry<String, String> given : occurrence.column().codes().labels().entrySet()) {
      String code = targets.getOrDefault(given.getKey(), given.getKey());
      labels.merge(code, given.getValue(), (a, b) -> a.equals(b) ? a : a + " / " + b);
    }
    return labels;
  }
}

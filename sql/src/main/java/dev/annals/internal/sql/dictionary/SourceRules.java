package dev.annals.internal.sql.dictionary;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The recodes or the value labels that the sources give, and how the user's lie over them.
 *
 * <p>Choices hold only the user's rules, so a source that is replaced brings its own. A rule that
 * the user deletes is remembered as one that says nothing: a recode to itself, or an empty label.
 */
public final class SourceRules<T extends ValueRule<T>> {
  private final Supplier<List<T>> maker;
  private volatile @Nullable List<T> given;
  private volatile @Nullable Map<List<String>, List<T>> byValue;

  /** Each rule names its years one by one. Rules that differ only in their years become one. */
  public SourceRules(Stream<T> rules) {
    List<T> all = rules.toList();
    maker = () -> united(all, new YearUnions());
  }

  /** The rules are made when they are first needed, since most commands need no label. */
  private SourceRules(Supplier<List<T>> maker) {
    this.maker = maker;
  }

  /** The codes that the sources declare missing. */
  static SourceRules<Recode> recodes(Map<String, List<VariableOccurrence>> variables) {
    return of(
        variables,
        (uniname, o) -> o.column().codes().missing(),
        (uniname, years, codes) ->
            codes.stream().distinct().map(code -> new Recode(uniname, years, code, null)).toList());
  }

  /** Returns the sources' labels. The label of a recoded code goes to the code that it becomes. */
  static SourceRules<ValueLabel> labels(
      Map<String, List<VariableOccurrence>> variables, List<Recode> recodes) {
    Map<String, List<Recode>> byVariable = recodes.stream().collect(groupingBy(Recode::uniname));
    return of(
        variables,
        (uniname, o) -> recodedLabels(o, byVariable.getOrDefault(uniname, List.of())),
        (uniname, years, labels) -> {
          List<ValueLabel> rules = new ArrayList<>(labels.size());
          labels.forEach((code, label) -> rules.add(new ValueLabel(uniname, years, code, label)));
          return rules;
        });
  }

  /** Returns these rules with others in the place of those about the same values and years. */
  SourceRules<T> overruledBy(List<T> others) {
    return others.isEmpty()
        ? this
        : new SourceRules<>(Stream.concat(uncovered(others), others.stream()));
  }

  public List<T> given() {
    List<T> made = given;
    if (made == null) {
      made = maker.get();
      given = made;
    }
    return made;
  }

  /** The rules in force: the user's, and the sources' for the years in which the user has none. */
  public List<T> under(List<T> own) {
    if (own.isEmpty() || given().isEmpty()) {
      return own.isEmpty() ? given() : own;
    }
    List<T> all = new ArrayList<>(uncovered(own).toList());
    own.stream()
        .filter(rule -> !rule.isVoid() || !isWithin(rule, rivals(byValue(), rule).stream()))
        .forEach(all::add);
    return all;
  }

  /** The user's rules, from a list that showed those in force and has been edited. */
  public List<T> ownOf(List<T> edited) {
    if (given().isEmpty()) {
      return edited;
    }
    Stream<T> changed = edited.stream().filter(rule -> !isGiven(rule));
    return Stream.concat(changed, uncovered(edited).map(ValueRule::voided)).toList();
  }

  private boolean isGiven(T rule) {
    return isWithin(
        rule,
        rivals(byValue(), rule).stream()
            .filter(one -> one.of(rule.uniname(), rule.years()).equals(rule)));
  }

  /** Returns the sources' rules for the years in which none of these is about the same value. */
  private Stream<T> uncovered(List<T> rules) {
    Map<List<String>, List<T>> others = index(rules);
    List<T> uncovered = new ArrayList<>();
    for (T rule : given()) {
      List<T> rivals = rivals(others, rule);
      if (rivals.isEmpty()) {
        uncovered.add(rule);
        continue;
      }
      List<@Nullable Integer> left = rule.years().each();
      rivals.forEach(rival -> left.removeIf(rival.years()::contains));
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

  private Map<List<String>, List<T>> byValue() {
    Map<List<String>, List<T>> made = byValue;
    if (made == null) {
      made = index(given());
      byValue = made;
    }
    return made;
  }

  private Map<List<String>, List<T>> index(List<T> rules) {
    return rules.stream().collect(groupingBy(rule -> List.of(rule.uniname(), rule.value())));
  }

  private List<T> rivals(Map<List<String>, List<T>> index, T rule) {
    return index.getOrDefault(List.of(rule.uniname(), rule.value()), List.of());
  }

  /** Makes the rules of what some years' columns say of their codes. No two of them are equal. */
  private interface RuleMaker<C, T> {
    List<T> of(String uniname, YearSet years, C codes);
  }

  /**
   * Most columns say the same of their codes as the year before, and so make no rules of their own.
   */
  private static <C, T extends ValueRule<T>> SourceRules<T> of(
      Map<String, List<VariableOccurrence>> variables,
      BiFunction<String, VariableOccurrence, C> codes,
      RuleMaker<C, T> maker) {
    return new SourceRules<T>(
        () -> {
          YearUnions unions = new YearUnions();
          List<T> all = new ArrayList<>();
          variables.forEach(
              (uniname, columns) -> {
                Map<C, YearSet> years = new LinkedHashMap<>();
                for (VariableOccurrence o : columns) {
                  if (!o.column().codes().isEmpty()) {
                    years.merge(codes.apply(uniname, o), unions.of(o.part().year()), unions::of);
                  }
                }
                List<T> rules = new ArrayList<>();
                years.forEach((said, when) -> rules.addAll(maker.of(uniname, when, said)));
                all.addAll(years.size() > 1 ? united(rules, unions) : rules);
              });
          return Collections.unmodifiableList(all);
        });
  }

  private static <T extends ValueRule<T>> List<T> united(List<T> rules, YearUnions unions) {
    Map<T, YearSet> years = new LinkedHashMap<>();
    for (T rule : rules) {
      years.merge(
          rule.of(rule.uniname(), YearSet.ALL), unions.of(rule.years(), rule.years()), unions::of);
    }
    return years.entrySet().stream()
        .map(one -> one.getKey().of(one.getKey().uniname(), one.getValue()))
        .toList();
  }

  /** Returns a column's labels. Codes that are recoded into one keep their labels side by side. */
  public static Map<String, String> recodedLabels(
      VariableOccurrence occurrence, List<Recode> recodes) {
    if (recodes.isEmpty() || occurrence.column().codes().labels().isEmpty()) {
      return Collections.unmodifiableMap(occurrence.column().codes().labels());
    }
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

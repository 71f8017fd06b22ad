package dev.annals.internal.harmonise.edits;

import dev.annals.internal.sql.dictionary.ValueRule;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The user's recodes or value labels, while an edit rewrites them one year at a time. */
final class RuleBook<T extends ValueRule<T>> {
  private final List<T> own;
  private final Map<String, List<T>> byVariable = new LinkedHashMap<>();
  private final Map<T, List<@Nullable Integer>> added = new LinkedHashMap<>();
  private final Map<List<String>, List<@Nullable Integer>> cleared = new HashMap<>();

  RuleBook(List<T> own) {
    this.own = own;
    own.forEach(
        rule -> byVariable.computeIfAbsent(rule.uniname(), key -> new ArrayList<>()).add(rule));
  }

  /** Returns the rules that a variable had in a year before the edit, by their value. */
  Map<String, T> before(String uniname, @Nullable Integer year) {
    Map<String, T> rules = new LinkedHashMap<>();
    byVariable.getOrDefault(uniname, List.of()).stream()
        .filter(rule -> rule.years().contains(year))
        .forEach(rule -> rules.putIfAbsent(rule.value(), rule));
    return rules;
  }

  /** Takes the year out of the earlier rules about a value. */
  void clear(String uniname, String value, @Nullable Integer year) {
    cleared.computeIfAbsent(List.of(uniname, value), key -> new ArrayList<>()).add(year);
  }

  /** Makes a rule hold in a year, in place of any earlier one about its value. */
  void put(T rule, @Nullable Integer year) {
    clear(rule.uniname(), rule.value(), year);
    added.computeIfAbsent(rule.of(rule.uniname(), YearSet.ALL), key -> new ArrayList<>()).add(year);
  }

  List<T> rules() {
    List<T> rules = new ArrayList<>();
    for (T rule : own) {
      List<@Nullable Integer> gone = cleared.get(List.of(rule.uniname(), rule.value()));
      (gone == null ? Optional.of(rule.years()) : rule.years().without(YearSet.of(gone)))
          .ifPresent(years -> rules.add(rule.of(rule.uniname(), years)));
    }
    added.forEach((rule, years) -> rules.add(rule.of(rule.uniname(), YearSet.of(years))));
    return rules;
  }
}

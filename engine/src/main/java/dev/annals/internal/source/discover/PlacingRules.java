package dev.annals.internal.source.discover;

import static java.util.Comparator.comparing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a store has been told about where its sources belong. It holds for the files of later runs.
 *
 * @param rules at most one for each option and subject
 */
public record PlacingRules(List<Rule> rules) {
  public static final PlacingRules NONE = new PlacingRules(List.of());

  /**
   * One thing that was told: {@code --waves B=2001} is the rule {@code waves}, {@code B}, {@code
   * 2001}.
   *
   * @param option the name of the flag that sets it, without the hyphens
   * @param subject what it is for, such as a register or a wave. Empty if it is for all sources.
   */
  public record Rule(String option, String subject, String value) {}

  public PlacingRules {
    Map<List<String>, Rule> latest = new LinkedHashMap<>();
    rules.forEach(rule -> latest.put(List.of(rule.option(), rule.subject()), rule));
    rules =
        latest.values().stream()
            .sorted(comparing(Rule::option).thenComparing(Rule::subject))
            .toList();
  }

  /** The values of an option, by subject. */
  public Map<String, String> of(String option) {
    Map<String, String> values = new LinkedHashMap<>();
    rules.stream()
        .filter(rule -> rule.option().equals(option))
        .forEach(rule -> values.put(rule.subject(), rule.value()));
    return values;
  }

  /** The option's value for this subject, or else its value for all sources. */
  public Optional<String> value(String option, String subject) {
    Map<String, String> values = of(option);
    return Optional.ofNullable(values.getOrDefault(subject, values.get("")));
  }

  /** These rules with one more, which replaces any of the same option and subject. */
  public PlacingRules with(String option, String subject, String value) {
    return with(new PlacingRules(List.of(new Rule(option, subject, value))));
  }

  /** These rules, overridden by later ones. */
  public PlacingRules with(PlacingRules later) {
    return new PlacingRules(Stream.concat(rules.stream(), later.rules.stream()).toList());
  }

  public PlacingRules without(Predicate<Rule> dropped) {
    return new PlacingRules(rules.stream().filter(dropped.negate()).toList());
  }
}

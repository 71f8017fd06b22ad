package dev.annals.internal.use.recipe;

import static java.util.Objects.requireNonNull;

import dev.annals.BuildOptions;
import dev.annals.DeliveryOptions;
import dev.annals.PlacingOptions;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.store.plan.DeliveryRules;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** The table {@code [placing]}: the rules that a store remembers for later files. */
final class RecipePlacing {
  /** Checks a rule's subject and value as its flag would. */
  private static final Map<String, BiFunction<String, String, Object>> CHECKS =
      new TreeMap<>(
          Map.of(
              "waves",
              (token, year) ->
                  PlacingOptions.defaults()
                      .withWave(token, year.matches("[0-9]{4}") ? Integer.parseInt(year) : 0),
              "path-dates",
              (register, meaning) -> oneOf(meaning, "periods", "deliveries"),
              "split",
              (register, none) -> PlacingOptions.defaults().withSplit(register),
              "register",
              (named, instead) -> PlacingOptions.defaults().withRegister(named, instead),
              "year-pattern",
              (register, regex) -> Pattern.compile(regex),
              "sheet",
              (register, all) -> oneOf(all, "all"),
              "exclude",
              (glob, sheets) -> BuildOptions.defaults().withExcludes(List.of(glob)),
              DeliveryRules.YEAR_FROM,
              (register, column) -> DeliveryOptions.defaults().withYearFrom(register, column),
              DeliveryRules.CUMULATIVE,
              (register, is) -> oneOf(is, "true", "false"),
              DeliveryRules.VERSION_PATTERN,
              (none, regex) -> Pattern.compile(regex)));

  /** The rules about single files, which a recipe says beside its sources. */
  private static final Set<String> OF_FILES =
      Set.of(
          PlacingMemory.PLAN, PlacingMemory.LAYOUT, PlacingMemory.REMOVED, PlacingMemory.EXCLUDED);

  private RecipePlacing() {}

  static void write(PlacingRules rules, TomlText toml) {
    toml.table("placing");
    for (String option :
        rules.rules().stream().map(PlacingRules.Rule::option).distinct().toList()) {
      Map<String, Object> values = new LinkedHashMap<>();
      rules.of(option).forEach((subject, value) -> values.put(subject, typed(value)));
      if (option.equals("split")) {
        toml.put(option, List.copyOf(values.keySet()));
      } else if (!OF_FILES.contains(option)) {
        toml.put(option, values.size() == 1 ? values.getOrDefault("", values) : values);
      }
    }
  }

  static PlacingRules read(TomlValue table) {
    List<PlacingRules.Rule> rules = new ArrayList<>();
    table.allowing(List.copyOf(CHECKS.keySet()));
    for (String option : CHECKS.keySet()) {
      TomlValue given = table.get(option);
      if (option.equals(DeliveryRules.VERSION_PATTERN)) {
        given.optionalText().ifPresent(regex -> rules.add(rule(given, option, "", regex)));
      } else if (option.equals("split")) {
        given.elements().forEach(one -> rules.add(rule(one, option, one.text(), "")));
      } else {
        given.members().forEach(one -> rules.add(rule(one, option, one.key(), one.text())));
      }
    }
    return new PlacingRules(rules);
  }

  private static PlacingRules.Rule rule(TomlValue at, String option, String subject, String value) {
    at.checked(() -> requireNonNull(CHECKS.get(option)).apply(subject, value));
    boolean isOfRegister = !option.equals("waves") && !option.equals("exclude");
    return new PlacingRules.Rule(
        option,
        isOfRegister ? subject.toLowerCase(Locale.ROOT) : subject,
        option.equals("register") ? value.toLowerCase(Locale.ROOT) : value);
  }

  private static Object typed(String value) {
    if (value.matches("true|false")) {
      return Boolean.valueOf(value);
    }
    return value.matches("[12][0-9]{3}") ? Integer.valueOf(value) : value;
  }

  private static String oneOf(String value, String... allowed) {
    if (!List.of(allowed).contains(value)) {
      throw new IllegalArgumentException("it is " + String.join(" or ", allowed));
    }
    return value;
  }
}

package dev.annals.internal.harmonise.edits;

import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.SourceRules;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes codes as the register shows them. A stored value is recoded only once, so this rewrites
 * the recodes that lead to a code instead of adding a second step.
 */
final class CodeRewriter {
  private final RegisterDictionary current;
  private final RuleBook<Recode> recodesInForce;
  private final RuleBook<ValueLabel> labelsInForce;
  private final RuleBook<ValueLabel> lookedUp;
  private final RuleBook<Recode> ownRecodes;
  private final RuleBook<ValueLabel> ownLabels;

  CodeRewriter(RegisterDictionary current) {
    this.current = current;
    recodesInForce = new RuleBook<>(current.recodes());
    labelsInForce = new RuleBook<>(current.labels());
    lookedUp = new RuleBook<>(current.lookups().labels());
    ownRecodes = new RuleBook<>(current.choices().all(Recode.class));
    ownLabels = new RuleBook<>(current.choices().all(ValueLabel.class));
  }

  /** Returns each code's label in a year, before the edit. */
  Map<String, String> labels(Variable variable, @Nullable Integer year) {
    Map<String, String> labels = new LinkedHashMap<>();
    labelsInForce.before(variable.uniname(), year).values().stream()
        .filter(label -> !label.isVoid())
        .forEach(label -> labels.put(label.value(), label.label()));
    return labels;
  }

  /**
   * Rewrites one year of a variable. Call it once for each.
   *
   * @param moves the code that each code becomes, or null for missing
   * @param labels all the labels that the year is to have afterwards
   */
  void rewrite(
      Variable variable,
      @Nullable Integer year,
      Map<String, @Nullable String> moves,
      Map<String, String> labels) {
    String name = variable.uniname();
    Map<String, Recode> earlier = recodesInForce.before(name, year);
    Map<String, Recode> after = new LinkedHashMap<>(ownRecodes.before(name, year));
    for (Recode recode : redirected(variable, earlier.values(), moves)) {
      after.put(recode.from(), recode);
      if (recode.isVoid() && !isNeededToKeep(recode.from(), variable, year, earlier.values())) {
        ownRecodes.clear(name, recode.from(), year);
      } else {
        ownRecodes.put(recode, year);
      }
    }
    Map<String, String> given = new LinkedHashMap<>();
    for (VariableOccurrence column : variable.occurrencesIn(year)) {
      SourceRules.recodedLabels(column, List.copyOf(after.values())).forEach(given::putIfAbsent);
    }
    lookedUp.before(name, year).forEach((code, label) -> given.put(code, label.label()));
    relabel(name, year, given, labels);
  }

  Choices choices() {
    return current
        .choices()
        .with(Recode.class, ownRecodes.rules())
        .with(ValueLabel.class, ownLabels.rules());
  }

  /** Returns a key that is equal for two spellings of one code, such as 05 and 5 among numbers. */
  static String codeKey(Variable variable, String code) {
    return variable.holdsNumbers()
        ? Recode.number(code).map(n -> n.stripTrailingZeros().toPlainString()).orElse(code)
        : code;
  }

  private static List<Recode> redirected(
      Variable variable, Collection<Recode> earlier, Map<String, @Nullable String> moves) {
    Map<String, @Nullable String> byKey = new HashMap<>();
    moves.forEach((code, target) -> byKey.put(codeKey(variable, code), target));
    List<Recode> changed = new ArrayList<>();
    Set<String> recoded = new HashSet<>();
    for (Recode recode : earlier) {
      recoded.add(codeKey(variable, recode.from()));
      String to = recode.to() == null ? null : codeKey(variable, recode.to());
      if (to != null && byKey.containsKey(to)) {
        changed.add(new Recode(variable.uniname(), YearSet.ALL, recode.from(), byKey.get(to)));
      }
    }
    List<Recode> ranges = earlier.stream().filter(one -> one.range().isPresent()).toList();
    moves.forEach(
        (code, target) -> {
          if (recoded.add(codeKey(variable, code))
              && ranges.stream().noneMatch(range -> range.spans(code))) {
            changed.add(new Recode(variable.uniname(), YearSet.ALL, code, target));
          }
        });
    return changed;
  }

  /** Whether a source's missing codes or a range would take a code that has no recode. */
  private static boolean isNeededToKeep(
      String code, Variable variable, @Nullable Integer year, Collection<Recode> inForce) {
    return inForce.stream().anyMatch(recode -> recode.spans(code))
        || variable.occurrencesIn(year).stream()
            .anyMatch(column -> column.column().codes().missing().contains(code));
  }

  private void relabel(
      String name, @Nullable Integer year, Map<String, String> given, Map<String, String> wanted) {
    Map<String, ValueLabel> own = ownLabels.before(name, year);
    Set<String> codes = new LinkedHashSet<>(wanted.keySet());
    codes.addAll(given.keySet());
    codes.addAll(own.keySet());
    for (String code : codes) {
      String label = wanted.getOrDefault(code, "");
      ValueLabel earlier = own.get(code);
      if (earlier != null && earlier.label().equals(label) && !earlier.isVoid()) {
        continue;
      }
      if (label.equals(given.getOrDefault(code, ""))) {
        ownLabels.clear(name, code, year);
      } else if (earlier == null || !earlier.label().equals(label)) {
        ownLabels.put(new ValueLabel(name, YearSet.ALL, code, label), year);
      }
    }
  }
}

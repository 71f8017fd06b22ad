package dev.annals.internal.harmonise.checks;

import static dev.annals.internal.base.message.MarkedText.quoted;
import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.kinds.VariableMoves;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Recode;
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
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says how two dictionaries of the same parts differ. */
final class DictionaryDiff {
  private final RegisterDictionary before;
  private final RegisterDictionary after;
  private final Map<Choices.Place, Variable> variableBefore;
  private final Map<Choices.Place, Variable> variableAfter;

  /** The new name of each variable that lives on, by its old name. */
  private final Map<String, String> successors = new HashMap<>();

  private final List<UserNotice> notices = new ArrayList<>();

  private DictionaryDiff(RegisterDictionary before, RegisterDictionary after) {
    this.before = before;
    this.after = after;
    variableBefore = byColumn(before);
    variableAfter = byColumn(after);
  }

  /** Returns the changes, and then warnings of the recodes and labels that moved columns meet. */
  static List<UserNotice> between(
      RegisterDictionary before, RegisterDictionary after, Map<Recode, Long> recodedCells) {
    DictionaryDiff diff = new DictionaryDiff(before, after);
    after.variables().forEach(diff::compareColumns);
    before.variables().forEach(diff::findColumnsLeftOut);
    diff.compareDerivedLabels();
    ChoiceKinds.ALL.forEach(kind -> diff.compareChoices(kind, recodedCells));
    diff.compareOrder();
    if (diff.movesColumns()) {
      diff.warnOfMoves("recode", before.recodes(), after.recodes());
      diff.warnOfMoves("label", before.labels(), after.labels());
    }
    return diff.notices;
  }

  private void compareColumns(Variable variable) {
    String name = variable.uniname();
    Map<String, List<VariableOccurrence>> byOldName = new LinkedHashMap<>();
    for (VariableOccurrence column : variable.occurrences()) {
      Variable old = variableBefore.get(column.place());
      byOldName
          .computeIfAbsent(old == null ? "" : old.uniname(), key -> new ArrayList<>())
          .add(column);
    }
    Variable ancestor = null;
    for (List<VariableOccurrence> moved : byOldName.values()) {
      Variable old = variableBefore.get(moved.get(0).place());
      if (old == null) {
        changed(
            "column-restored",
            name,
            ": takes ",
            VariableOccurrence.phrase(moved),
            " back into the register");
      } else if (old.uniname().equals(name)) {
        ancestor = old;
      } else if (!wentWholeInto(old, name)) {
        changed(
            "column-moved",
            name,
            ": takes ",
            VariableOccurrence.phrase(moved),
            " from ",
            old.uniname());
      } else if (ancestor == null && !byOldName.containsKey(name)) {
        ancestor = old;
        changed("variable-renamed", old.uniname(), " is renamed ", name);
      } else {
        changed(
            "variable-merged",
            name,
            ": ",
            old.uniname(),
            " is merged into it, with ",
            VariableOccurrence.phrase(moved));
      }
    }
    if (ancestor != null) {
      successors.put(ancestor.uniname(), name);
      compareClassAndLabel(ancestor, variable);
    }
  }

  private boolean wentWholeInto(Variable old, String uniname) {
    return old.occurrences().stream()
        .map(o -> variableAfter.get(o.place()))
        .allMatch(now -> now == null || now.uniname().equals(uniname));
  }

  private void compareClassAndLabel(Variable old, Variable now) {
    String name = now.uniname();
    if (!classText(old).equals(classText(now))) {
      changed("class-set", name, ": the class goes from ", classText(old), " to ", classText(now));
    }
    if (now.label() == null && old.label() != null) {
      changed("variable-labelled", name, ": has no label");
    } else if (now.label() != null && !now.label().equals(old.label())) {
      changed("variable-labelled", name, ": is labelled ", quoted(now.label()));
    }
  }

  private void findColumnsLeftOut(Variable old) {
    List<VariableOccurrence> left =
        old.occurrences().stream().filter(o -> !variableAfter.containsKey(o.place())).toList();
    if (!left.isEmpty()) {
      changed(
          "column-left-out",
          old.uniname() + ": " + VariableOccurrence.phrase(left),
          " leaves the register, and stays in the Parquet");
    }
  }

  private void compareDerivedLabels() {
    Map<String, Variable> earlier = new HashMap<>();
    before.shown().forEach(variable -> earlier.put(variable.uniname(), variable));
    for (Variable now : after.shown()) {
      Variable old = earlier.get(now.uniname());
      if (old != null && now.isDerived() && after.variable(now.uniname()).isEmpty()) {
        String label = after.ownLabel(now.uniname());
        if (!Objects.equals(label, before.ownLabel(now.uniname()))) {
          changed(
              "variable-labelled",
              now.uniname(),
              label == null ? ": has no label" : MarkedText.of(": is labelled ", quoted(label)));
        }
      }
    }
  }

  private <T> void compareChoices(ChoiceKind<T> kind, Map<?, Long> cells) {
    VariableMoves renames = name -> VariableMoves.Target.whole(successors.getOrDefault(name, name));
    List<T> old = renames.follow(kind, before.choices().all(kind.type()));
    List<T> now = after.choices().all(kind.type());
    if (old.equals(now)) {
      return;
    }
    List<T> removed = kind.without(old, now);
    List<T> added = kind.without(now, old);
    removed.forEach(choice -> changed(kind.table() + "-removed", kind.removed(choice)));
    for (T choice : added) {
      Long count = cells.get(choice);
      String effect = count == null ? "" : " (" + Phrases.count(count, "cell") + ")";
      changed(kind.table() + "-added", kind.added(choice), effect);
    }
    if (kind.isOrdered() && removed.isEmpty() && added.isEmpty()) {
      changed(kind.table() + "-reordered", "the ", kind.table(), " are in a new order");
    }
  }

  private void compareOrder() {
    List<String> kept =
        before.variables().stream()
            .map(v -> successors.get(v.uniname()))
            .filter(Objects::nonNull)
            .toList();
    Stream<String> now = after.variables().stream().map(Variable::uniname);
    if (!kept.equals(now.filter(new HashSet<>(kept)::contains).toList())) {
      changed("variables-reordered", "the columns are in a new order");
    }
  }

  /** Whether a column is in another variable than the one that its own has become. */
  private boolean movesColumns() {
    return variableBefore.entrySet().stream()
        .anyMatch(
            old -> {
              Variable now = variableAfter.get(old.getKey());
              return now != null && !now.uniname().equals(successors.get(old.getValue().uniname()));
            });
  }

  /** Warns of the rules that columns gain and lose by moving to another variable. */
  private <T extends ValueRule<T>> void warnOfMoves(String noun, List<T> earlier, List<T> now) {
    Map<String, List<T>> had = earlier.stream().collect(groupingBy(ValueRule::uniname));
    Map<String, List<T>> has = now.stream().collect(groupingBy(ValueRule::uniname));
    Map<String, String> ancestors = new HashMap<>();
    successors.forEach((old, name) -> ancestors.put(name, old));
    Map<MarkedText, List<VariableOccurrence>> effects = new LinkedHashMap<>();
    for (Variable variable : after.variables()) {
      String name = variable.uniname();
      for (VariableOccurrence o : variable.occurrences()) {
        Variable old = variableBefore.get(o.place());
        if (old == null || name.equals(successors.get(old.uniname()))) {
          continue;
        }
        Set<T> lost = inForce(had.get(old.uniname()), o);
        Set<T> gained = inForce(has.get(name), o);
        gained.retainAll(inForce(had.get(ancestors.get(name)), o));
        gained.removeAll(lost);
        lost.removeAll(inForce(has.get(name), o));
        Stream.concat(
                effect(name, "comes under the " + noun, gained),
                effect(name, "loses the " + noun, lost))
            .forEach(effect -> effects.computeIfAbsent(effect, key -> new ArrayList<>()).add(o));
      }
    }
    effects.forEach(
        (effect, moved) ->
            notices.add(
                warning("move-changes-" + noun + "s", VariableOccurrence.phrase(moved), effect)));
  }

  private static Stream<MarkedText> effect(
      String uniname, String verb, Set<? extends ValueRule<?>> rules) {
    String values = Phrases.some(rules.stream().map(rule -> '"' + rule.value() + '"').toList());
    return rules.isEmpty()
        ? Stream.empty()
        : Stream.of(MarkedText.of(", by its move to ", uniname, ", ", verb, " of ", value(values)));
  }

  /** Returns the rules of a column's year, without their variable and years. */
  private static <T extends ValueRule<T>> Set<T> inForce(
      @Nullable List<T> rules, VariableOccurrence column) {
    return Stream.ofNullable(rules)
        .flatMap(List::stream)
        .filter(rule -> rule.years().contains(column.part().year()))
        .map(rule -> rule.of("", YearSet.ALL))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private void changed(String kind, Object... pieces) {
    notices.add(UserNotice.change(kind, pieces));
  }

  private static Map<Choices.Place, Variable> byColumn(RegisterDictionary dictionary) {
    Map<Choices.Place, Variable> variables = new HashMap<>();
    dictionary.variables().forEach(v -> v.occurrences().forEach(o -> variables.put(o.place(), v)));
    return variables;
  }

  private static String classText(Variable variable) {
    return variable.uniclass().text() + (variable.isChosen() ? "" : " (proposed)");
  }
}

package dev.annals.internal.harmonise.edits;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.kinds.VariableMoves;
import dev.annals.internal.harmonise.kinds.VariableMoves.Target;
import dev.annals.internal.sql.classes.UniclassParser;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Merging, setting and sorting variables. Each edit returns the choices after it. */
public final class VariableEdits {
  /** Moves the columns and the choices of every kind along with their variables. */
  private record Moving(Choices was, VariableMoves moves) {
    Choices to(List<Choices.KnownVariable> variables, boolean ownOrder) {
      List<Choices.KnownColumn> columns = was.columns().stream().map(this::column).toList();
      return ChoiceKinds.collect(
          new Choices(variables, ownOrder, columns, Map.of()), this::choices);
    }

    private Choices.KnownColumn column(Choices.KnownColumn column) {
      return column.in(
          Optional.ofNullable(column.uniname())
              .flatMap(moves::targetOf)
              .map(Target::uniname)
              .orElse(null));
    }

    private <T> List<T> choices(ChoiceKind<T> kind) {
      return moves.follow(kind, was.all(kind.type()));
    }
  }

  /** What to set. Null leaves a thing, and an empty class or label is what the data gives. */
  public record Settings(
      @Nullable String uniclass, @Nullable String name, @Nullable String label) {}

  private VariableEdits() {}

  public static Choices sort(RegisterDictionary current) {
    Choices was = current.choices();
    return new Choices(was.variables(), false, was.columns(), was.lists());
  }

  public static Choices set(RegisterDictionary current, String uniname, Settings settings) {
    String uniclass = settings.uniclass();
    String newName = settings.name();
    String label = settings.label();
    if (current.variable(uniname).isEmpty()
        && uniclass == null
        && newName == null
        && label != null) {
      return labelDerived(current, uniname, label.strip());
    }
    Variable variable = VariablePatterns.named(current, uniname);
    Choices.KnownVariable old = variable.known();
    String name = newName == null ? old.uniname() : newName.strip();
    if (name.isEmpty()) {
      throw refusal("empty-name", "a variable needs a name");
    }
    if (!fold(name).equals(fold(old.uniname())) && current.variable(name).isPresent()) {
      throw refusal(
          "name-taken",
          current.register() + " already has a variable " + name,
          ". To make them one, use dictionary merge");
    }
    Choices.KnownVariable changed =
        new Choices.KnownVariable(
            name,
            uniclass == null ? old.uniclass() : parse(uniclass),
            label == null ? old.label() : ownLabel(variable, label.strip()));
    Choices was = current.choices();
    return new Moving(was, other -> Target.whole(other.equals(old.uniname()) ? name : other))
        .to(was.variables().stream().map(one -> one.equals(old) ? changed : one).toList(), true);
  }

  /** Merges variables. The recodes and labels of the others stay with the years that they had. */
  public static Choices merge(RegisterDictionary current, String keep, List<String> others) {
    String kept = VariablePatterns.named(current, keep).uniname();
    Map<String, Target> merged = new HashMap<>();
    for (String other : others) {
      Variable variable = VariablePatterns.named(current, other);
      merged.put(variable.uniname(), new Target(kept, variable.years()));
    }
    if (merged.isEmpty() || merged.containsKey(kept)) {
      throw refusal(
          "nothing-to-merge", "name the variable to keep, and then others to merge into it");
    }
    Choices was = current.choices();
    return new Moving(was, name -> Optional.of(merged.getOrDefault(name, new Target(name, null))))
        .to(
            was.variables().stream().filter(one -> !merged.containsKey(one.uniname())).toList(),
            was.ownOrder());
  }

  private static @Nullable String ownLabel(Variable variable, String label) {
    return label.isEmpty() || label.equals(variable.sourceLabel()) ? null : label;
  }

  /** The label of a derived variable is kept like that of a variable which no part has. */
  private static Choices labelDerived(RegisterDictionary current, String uniname, String label) {
    String name =
        current.shown().stream()
            .filter(variable -> fold(variable.uniname()).equals(fold(uniname)))
            .findFirst()
            .orElseGet(() -> VariablePatterns.named(current, uniname))
            .uniname();
    Choices was = current.choicesWithoutDerivedLabels(List.of(name));
    List<Choices.KnownVariable> variables = new ArrayList<>(was.variables());
    if (!label.isEmpty()) {
      variables.add(new Choices.KnownVariable(name, null, label));
    }
    return new Choices(variables, was.ownOrder(), was.columns(), was.lists());
  }

  private static @Nullable String parse(String uniclass) {
    return uniclass.isBlank()
        ? null
        : UniclassParser.parse(uniclass)
            .orElseThrow(() -> refusal("unknown-class", MistakeList.unknownClass(uniclass)))
            .text();
  }

  private static NoticeException refusal(String kind, Object... pieces) {
    return new NoticeException(UserNotice.failure(kind, pieces));
  }
}

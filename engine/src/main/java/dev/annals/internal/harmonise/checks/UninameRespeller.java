package dev.annals.internal.harmonise.checks;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.kinds.VariableMoves;
import dev.annals.internal.harmonise.tables.UninameSpelling;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.ExpressionRenamer;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Lookup;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.RowRule;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.internal.sql.dictionary.VariableRenames;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a register's uninames the letter case that its store is set to, in every choice.
 *
 * @param spelling null where names stay as they are
 */
public record UninameRespeller(
    String register, @Nullable UninameSpelling spelling, DataProbe probe) {

  public RegisterDictionary all(RegisterDictionary dictionary) {
    return remade(dictionary, changes(dictionary.choices()));
  }

  public Choices all(Choices choices) {
    return respelled(choices, changes(choices));
  }

  /** Respells only the variables that these earlier choices do not have, which are no renames. */
  RegisterDictionary newSince(Choices earlier, RegisterDictionary dictionary) {
    Map<String, String> changes = new HashMap<>(changes(dictionary.choices()));
    if (!changes.isEmpty()) {
      Set<String> known = changes(earlier).keySet();
      changes.keySet().removeAll(known);
    }
    return remade(dictionary, changes);
  }

  private Map<String, String> changes(Choices choices) {
    return spelling == null ? Map.of() : spelling.changes(register, choices);
  }

  private RegisterDictionary remade(RegisterDictionary dictionary, Map<String, String> changes) {
    return changes.isEmpty()
        ? dictionary
        : RegisterDictionary.of(
            register, dictionary.parts(), respelled(dictionary.choices(), changes), probe);
  }

  private Choices respelled(Choices was, Map<String, String> changes) {
    if (changes.isEmpty()) {
      return was;
    }
    Map<String, String> byFoldedName = new HashMap<>();
    changes.forEach((name, spelled) -> byFoldedName.put(fold(name), spelled));
    VariableRenames renames = new VariableRenames(byFoldedName);
    Choices choices = withResults(withSubjects(was, renames), renames);
    return each(choices, VariableLink.class, link -> link.after(register, renames));
  }

  /** Renames the variables, in their columns and in each choice that is about one. */
  private static Choices withSubjects(Choices was, VariableRenames renames) {
    List<Choices.KnownVariable> variables =
        was.variables().stream()
            .map(
                v ->
                    new Choices.KnownVariable(renames.nameOf(v.uniname()), v.uniclass(), v.label()))
            .toList();
    List<Choices.KnownColumn> columns =
        was.columns().stream()
            .map(c -> c.uniname() == null ? c : c.in(renames.nameOf(c.uniname())))
            .toList();
    VariableMoves moves = name -> VariableMoves.Target.whole(renames.nameOf(name));
    return ChoiceKinds.collect(
        new Choices(variables, was.ownOrder(), columns, Map.of()),
        new ChoiceKinds.Lists() {
          @Override
          public <T> List<T> of(ChoiceKind<T> kind) {
            return moves.follow(kind, was.all(kind.type()));
          }
        });
  }

  /** Renames the variables that lookups and derivations make, and those that expressions use. */
  private Choices withResults(Choices was, VariableRenames renames) {
    Choices choices =
        each(
            was,
            Lookup.class,
            l ->
                new Lookup(
                    l.uniname(),
                    l.years(),
                    renames.nameOf(l.target()),
                    l.table(),
                    l.uniclass(),
                    l.source()));
    choices =
        each(
            choices,
            Assignment.class,
            a -> new Assignment(renames.nameOf(a.name()), expression(a.expression(), renames)));
    return each(
        choices, RowRule.class, r -> new RowRule(r.name(), expression(r.expression(), renames)));
  }

  /**
   * DuckDB ignores case only in A to Z, so a name such as KØN must be respelled where it is used.
   */
  private String expression(String text, VariableRenames renames) {
    if (isAscii(text)) {
      return text;
    }
    try (ExpressionSandbox parser = probe.sandbox()) {
      return ExpressionRenamer.rename(
          text, name -> isAscii(name) ? name : renames.nameOf(name), parser);
    }
  }

  private static boolean isAscii(String text) {
    return StandardCharsets.US_ASCII.newEncoder().canEncode(text);
  }

  private static <T> Choices each(Choices choices, Class<T> kind, UnaryOperator<T> change) {
    return choices.with(kind, choices.all(kind).stream().map(change).toList());
  }
}

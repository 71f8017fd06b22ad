package dev.annals.internal.harmonise.edits;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.AnnalsException;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.classes.UniclassParser;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merging, setting and sorting, as functions of a dictionary. */
public final class VariableEdits {
  private VariableEdits() {}

  public static Choices sort(RegisterDictionary current) {
    Choices was = current.choices();
    return new Choices(
        was.variables(), false, was.columns(), was.recodes(), was.labels(), was.derivations());
  }

  public static Choices set(
      RegisterDictionary current,
      String uniname,
      @Nullable String uniclass,
      @Nullable String newName) {
    Variable variable = find(current, uniname);
    String name = newName == null ? variable.uniname() : newName.strip();
    if (name.isEmpty()) {
      throw new AnnalsException("a variable needs a name");
    }
    if (!fold(name).equals(fold(variable.uniname())) && current.variable(name).isPresent()) {
      throw new AnnalsException(
          current.register()
              + " already has a variable "
              + name
              + ". To make them one, use dictionary merge");
    }
    String chosen = uniclass == null ? variable.known().uniclass() : parse(uniclass);
    Choices.KnownVariable changed =
        new Choices.KnownVariable(name, chosen, variable.known().label());
    Choices was = current.choices();
    UnaryOperator<String> renamed = old -> old.equals(variable.uniname()) ? name : old;
    return new Choices(
        was.variables().stream()
            .map(known -> known.equals(variable.known()) ? changed : known)
            .toList(),
        true,
        columns(was, renamed),
        was.recodes().stream()
            .map(recode -> recode.of(renamed.apply(recode.uniname()), recode.years()))
            .toList(),
        was.labels().stream()
            .map(label -> label.of(renamed.apply(label.uniname()), label.years()))
            .toList(),
        was.derivations());
  }

  /** The recodes and labels of the others come along, for the years that they had. */
  public static Choices merge(RegisterDictionary current, String keep, List<String> others) {
    String kept = find(current, keep).uniname();
    Map<String, Variable> dropped = new HashMap<>();
    others.stream()
        .map(other -> find(current, other))
        .forEach(other -> dropped.put(other.uniname(), other));
    if (dropped.isEmpty() || dropped.containsKey(kept)) {
      throw new AnnalsException("name the variable to keep, and then others to merge into it");
    }
    Choices was = current.choices();
    BiFunction<String, YearSet, Stream<YearSet>> narrowed =
        (uniname, years) ->
            dropped.containsKey(uniname)
                ? years.among(dropped.get(uniname).years()).stream()
                : Stream.of(years);
    UnaryOperator<String> merged = uniname -> dropped.containsKey(uniname) ? kept : uniname;
    return new Choices(
        was.variables().stream().filter(known -> !dropped.containsKey(known.uniname())).toList(),
        was.ownOrder(),
        columns(was, merged),
        was.recodes().stream()
            .flatMap(
                r ->
                    narrowed
                        .apply(r.uniname(), r.years())
                        .map(years -> r.of(merged.apply(r.uniname()), years)))
            .toList(),
        was.labels().stream()
            .flatMap(
                l ->
                    narrowed
                        .apply(l.uniname(), l.years())
                        .map(years -> l.of(merged.apply(l.uniname()), years)))
            .toList(),
        was.derivations());
  }

  private static List<Choices.KnownColumn> columns(
      Choices choices, UnaryOperator<String> uninames) {
    return choices.columns().stream()
        .map(
            column ->
                column.uniname() == null ? column : column.in(uninames.apply(column.uniname())))
        .toList();
  }

  private static @Nullable String parse(String uniclass) {
    return uniclass.isBlank()
        ? null
        : UniclassParser.parse(uniclass)
            .orElseThrow(() -> new AnnalsException(MistakeList.unknownClass(uniclass)))
            .text();
  }

  private static Variable find(RegisterDictionary dictionary, String uniname) {
    return dictionary
        .variable(uniname)
        .orElseThrow(
            () ->
                new AnnalsException(
                    dictionary.register()
                        + " has no variable "
                        + uniname
                        + "."
                        + NameComparison.nearest(
                            uniname,
                            dictionary.variables().stream().map(Variable::uniname).toList())));
  }
}

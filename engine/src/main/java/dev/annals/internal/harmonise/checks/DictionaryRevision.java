package dev.annals.internal.harmonise.checks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A register's dictionary before and after the edits in its tables and one more. Nothing is stored.
 *
 * @param before with the choices of the last build, and the parts as they are now
 */
public record DictionaryRevision(RegisterDictionary before, RegisterDictionary after) {

  /** Refuses edits that are mistaken, or would hide a value. */
  public static DictionaryRevision of(
      String register,
      List<Part> parts,
      StoredDictionary recorded,
      @Nullable DictionaryEdit edit,
      DataProbe evidence,
      SummaryBuilder report) {
    RegisterDictionary before =
        RegisterDictionary.of(register, parts, recorded.built().choices(), evidence);
    RegisterDictionary after = before;
    if (!recorded.choices().equals(recorded.built().choices())) {
      after =
          checked(
              before,
              recorded.choices(),
              evidence,
              uniname -> "dictionary.columns, " + uniname,
              derivation -> "dictionary.derivations, " + derivation.name());
    }
    if (edit != null) {
      after = checked(after, edit.apply(after, report), evidence, edit::place, edit::place);
    }
    return new DictionaryRevision(before, after);
  }

  /** Tells each thing that differs. */
  public void tell(SummaryBuilder report) {
    if (!before.choices().equals(after.choices())) {
      DictionaryDiff differences = new DictionaryDiff(before, after);
      differences.lines().forEach(line -> report.change(after.register() + ": " + line));
      differences.sideEffects().forEach(line -> report.warn(after.register() + ": " + line));
    }
  }

  private static RegisterDictionary checked(
      RegisterDictionary before,
      Choices choices,
      DataProbe evidence,
      UnaryOperator<String> place,
      Function<Assignment, String> derivationPlace) {
    MistakeList mistakes = new MistakeList();
    choices.variables().stream()
        .map(Choices.KnownVariable::uniname)
        .filter(before::isReserved)
        .forEach(
            name ->
                mistakes.add(
                    place.apply(name), "the register has a column " + name + " of its own"));
    for (List<Recode> rivals :
        choices.recodes().stream()
            .collect(groupingBy(recode -> List.of(recode.uniname(), recode.from())))
            .values()) {
      for (int i = 0; i < rivals.size(); i++) {
        Recode one = rivals.get(i);
        rivals.subList(0, i).stream()
            .filter(one::clashes)
            .forEach(
                other -> mistakes.add("recodes", "\"" + other + "\" contradicts \"" + one + "\""));
      }
    }
    choices.recodes().stream()
        .filter(recode -> recode.range().filter(Recode.Range::isBackwards).isPresent())
        .forEach(recode -> mistakes.add("recodes", "\"" + recode + "\" has its higher end first"));
    RegisterDictionary after =
        RegisterDictionary.of(before.register(), before.parts(), choices, evidence);
    Set<Choices.Place> hiddenBefore =
        before.conversions().stream()
            .filter(c -> c.hidden() > 0)
            .map(c -> c.occurrence().place())
            .collect(toSet());
    for (ColumnConversion conversion : after.conversions()) {
      if (conversion.hidden() > 0 && !hiddenBefore.contains(conversion.occurrence().place())) {
        VariableOccurrence own = conversion.occurrence();
        String rivals =
            conversion.rivals().stream()
                .map(rival -> rival.column().name())
                .collect(joining(" or "));
        mistakes.add(
            place.apply(conversion.variable().uniname()),
            own.column().name()
                + " cannot be merged with "
                + rivals
                + ": in "
                + Phrases.some(own.part().sourceNames())
                + " both have a value in "
                + Phrases.count(conversion.hidden(), "row"));
      }
    }
    mistakes.throwIfAny("the edit of " + before.register(), "Nothing was changed");
    new DerivationCheck(before, after, derivationPlace).addTo(mistakes, evidence);
    mistakes.throwIfAny("the derivations of " + before.register(), "Nothing was changed");
    return after;
  }
}

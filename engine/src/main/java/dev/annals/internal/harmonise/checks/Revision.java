package dev.annals.internal.harmonise.checks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.Mistakes;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.harmonise.tables.Recorded;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Conversion;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Evidence;
import dev.annals.internal.sql.dictionary.Occurrence;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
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
public record Revision(Dictionary before, Dictionary after) {

  /** Refuses edits that are mistaken, or would hide a value. */
  public static Revision of(
      String register,
      List<Part> parts,
      Recorded recorded,
      @Nullable Edit edit,
      Evidence evidence,
      Report report) {
    Dictionary before = Dictionary.of(register, parts, recorded.built().choices(), evidence);
    Dictionary after = before;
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
    return new Revision(before, after);
  }

  /** Tells each thing that differs. */
  public void tell(Report report) {
    if (!before.choices().equals(after.choices())) {
      Differences differences = new Differences(before, after);
      differences.lines().forEach(line -> report.change(after.register() + ": " + line));
      differences.sideEffects().forEach(line -> report.warn(after.register() + ": " + line));
    }
  }

  private static Dictionary checked(
      Dictionary before,
      Choices choices,
      Evidence evidence,
      UnaryOperator<String> place,
      Function<Assignment, String> derivationPlace) {
    Mistakes mistakes = new Mistakes();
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
    Dictionary after = Dictionary.of(before.register(), before.parts(), choices, evidence);
    Set<Choices.Place> hiddenBefore =
        before.conversions().stream()
            .filter(c -> c.hidden() > 0)
            .map(c -> c.occurrence().place())
            .collect(toSet());
    for (Conversion conversion : after.conversions()) {
      if (conversion.hidden() > 0 && !hiddenBefore.contains(conversion.occurrence().place())) {
        Occurrence own = conversion.occurrence();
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
                + Words.some(own.part().sourceNames())
                + " both have a value in "
                + Words.count(conversion.hidden(), "row"));
      }
    }
    mistakes.throwIfAny("the edit of " + before.register(), "Nothing was changed");
    new DerivationCheck(before, after, derivationPlace).addTo(mistakes, evidence);
    mistakes.throwIfAny("the derivations of " + before.register(), "Nothing was changed");
    return after;
  }
}

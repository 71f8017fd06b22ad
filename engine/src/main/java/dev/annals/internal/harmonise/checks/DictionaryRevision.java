package dev.annals.internal.harmonise.checks;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.harmonise.kinds.EditTrial;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RecodeCounts;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.sql.dictionary.VariableRenames;
import dev.annals.internal.sql.views.DerivationTrial;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A register's dictionary before and after the edits in its tables and one more. Nothing is stored.
 *
 * @param before with the choices of the last build, and the parts as they are now
 * @param failingOnData the first stored derivation that fails on a cell, unless the edits mend it
 * @param recodedCells the number of cells that each new recode applies to
 */
public record DictionaryRevision(
    RegisterDictionary before,
    RegisterDictionary after,
    Optional<AssignmentFault> failingOnData,
    Map<Recode, Long> recodedCells,
    HistoryChange history) {
  private static final ChoicePlaces IN_TABLES =
      new ChoicePlaces() {
        @Override
        public String place(String uniname) {
          return "dictionary.columns, " + uniname;
        }

        @Override
        public Optional<String> place(ChoiceKind<?> kind, Object choice) {
          return Optional.of("dictionary." + kind.table());
        }
      };

  /** Applies the edits, and refuses those that are mistaken or would hide a value. */
  public static DictionaryRevision of(
      String register,
      List<Part> parts,
      StoredDictionary stored,
      @Nullable DictionaryEdit edit,
      DataProbe probe,
      SummaryBuilder summary) {
    UninameRespeller respeller = new UninameRespeller(register, stored.spelling(), probe);
    Choices built = stored.built().choices();
    RegisterDictionary before =
        respeller.newSince(built, RegisterDictionary.of(register, parts, built, probe));
    if (edit instanceof UndoEdit undo) {
      return undo.revise(before, stored, probe);
    }
    if (edit instanceof ReplacingEdit whole) {
      RegisterDictionary replaced = respeller.all(replaced(before, whole, probe, summary));
      // A new register has no earlier choices to list the changes from, or to go back to.
      RegisterDictionary start = stored.built().years().isEmpty() ? replaced : before;
      return new DictionaryRevision(
          start,
          replaced,
          Optional.empty(),
          RecodeCounts.ofAdded(start, replaced, probe),
          HistoryChange.through(List.of(respeller.all(start.choices()), replaced.choices())));
    }
    RegisterDictionary after = before;
    if (!stored.choices().equals(stored.built().choices())) {
      after = checked(before, stored.choices(), probe, IN_TABLES);
    }
    Choices inTables = after.choices();
    if (edit != null) {
      after = checked(after, edit.apply(after, probe, summary), probe, edit.places());
    }
    after = respeller.all(after);
    List<Choices> states =
        List.of(respeller.all(before.choices()), respeller.all(inTables), after.choices());
    // New derivations were just tried, but stored ones have not met the new parts' rows.
    Predicate<Part> isNew = part -> !stored.partIds().contains(part.id());
    return new DictionaryRevision(
        before,
        after,
        before.choices().derivations().isEmpty()
            ? Optional.empty()
            : DerivationTrial.of(after, probe, isNew),
        RecodeCounts.ofAdded(before, after, probe),
        HistoryChange.through(states));
  }

  /** Tells each thing that the edits change. */
  public void tell(SummaryBuilder summary) {
    if (!before.choices().equals(after.choices())) {
      DictionaryDiff.between(before, after, recodedCells)
          .forEach(one -> summary.tell(one.about(after.register())));
    }
  }

  private static RegisterDictionary replaced(
      RegisterDictionary before, ReplacingEdit edit, DataProbe probe, SummaryBuilder summary) {
    Choices choices = edit.apply(before, probe, summary);
    RegisterDictionary taken =
        RegisterDictionary.of(before.register(), before.parts(), edit.unchecked(), probe);
    return checked(taken, choices, probe, edit.places());
  }

  private static RegisterDictionary checked(
      RegisterDictionary before, Choices choices, DataProbe probe, ChoicePlaces places) {
    MistakeList mistakes = new MistakeList();
    for (Choices.KnownVariable variable : choices.variables()) {
      String name = variable.uniname();
      if (before.isReserved(name)) {
        mistakes.add(places.place(name), "the register has a column ", name, " of its own");
      }
    }
    ChoiceKinds.ALL.forEach(kind -> check(kind, choices, places, mistakes));
    RegisterDictionary after =
        adapted(
            new EditTrial(
                before,
                RegisterDictionary.of(before.register(), before.parts(), choices, probe),
                probe,
                places));
    EditTrial trial = new EditTrial(before, after, probe, places);
    checkMerges(trial, mistakes);
    mistakes.throwIfAny("the edit of " + before.register(), "Nothing was changed");
    for (ChoiceKind<?> kind : ChoiceKinds.ALL) {
      kind.checkOnData(trial, mistakes);
      mistakes.throwIfAny(
          "the " + kind.table() + " of " + before.register(), "Nothing was changed");
    }
    return after;
  }

  /** Returns the dictionary after an edit, with the new names of variables in its other choices. */
  private static RegisterDictionary adapted(EditTrial edit) {
    VariableRenames renames = VariableRenames.between(edit.before(), edit.after());
    ChoiceKinds.Lists lists =
        new ChoiceKinds.Lists() {
          @Override
          public <T> List<T> of(ChoiceKind<T> kind) {
            return kind.adapted(edit, renames);
          }
        };
    return renames.isEmpty()
        ? edit.after()
        : edit.after().withChecks(ChoiceKinds.collect(edit.after().choices(), lists));
  }

  /** Returns the revision with the links to another register following its renamed variables. */
  public DictionaryRevision following(String register, VariableRenames renames) {
    List<VariableLink> links =
        after.choices().all(VariableLink.class).stream()
            .map(link -> link.after(register, renames))
            .distinct()
            .toList();
    return new DictionaryRevision(
        before,
        after.withChecks(after.choices().with(VariableLink.class, links)),
        failingOnData,
        recodedCells,
        history);
  }

  private static <T> void check(
      ChoiceKind<T> kind, Choices choices, ChoicePlaces places, MistakeList mistakes) {
    kind.check(choices.all(kind.type()), places, mistakes);
  }

  /** Refuses a new merge of two columns that both have a value in some row. */
  private static void checkMerges(EditTrial edit, MistakeList mistakes) {
    Set<Choices.Place> hiddenBefore =
        edit.before().conversions().stream()
            .filter(c -> c.hidden() > 0)
            .map(c -> c.occurrence().place())
            .collect(toSet());
    for (ColumnConversion conversion : edit.after().conversions()) {
      VariableOccurrence own = conversion.occurrence();
      if (conversion.hidden() > 0 && !hiddenBefore.contains(own.place())) {
        String rivals =
            conversion.rivals().stream()
                .map(rival -> rival.column().name())
                .collect(joining(" or "));
        mistakes.add(
            edit.places().place(conversion.variable().uniname()),
            own.column().name() + " cannot be merged with " + rivals,
            ": in " + Phrases.some(own.part().sourceNames()),
            " both have a value in " + Phrases.count(conversion.hidden(), "row"));
      }
    }
  }
}

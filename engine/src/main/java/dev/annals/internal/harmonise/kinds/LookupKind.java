package dev.annals.internal.harmonise.kinds;

import static dev.annals.internal.base.message.MarkedText.value;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.dictionary.DataQuestion;
import dev.annals.internal.sql.dictionary.Lookup;
import dev.annals.internal.sql.dictionary.LookupTable;
import dev.annals.internal.sql.dictionary.RegisterLookups;
import java.util.List;
import java.util.Optional;

/** Describes the lookups as a kind of choice. Their tables are files of their own. */
final class LookupKind extends ChoiceKind<Lookup> {
  LookupKind() {
    super(Lookup.class, "lookups", "lookups");
  }

  @Override
  public List<ChoiceColumn<Lookup>> columns() {
    return List.of(
        ChoiceColumn.of("uniname", Lookup::uniname),
        ChoiceColumn.optional("years", lookup -> lookup.years().text()),
        ChoiceColumn.of("target", Lookup::target),
        ChoiceColumn.of("copy", Lookup::table),
        ChoiceColumn.of("uniclass", Lookup::uniclass),
        ChoiceColumn.optional("source", Lookup::source));
  }

  @Override
  public String mainColumn() {
    return "uniname";
  }

  @Override
  public Lookup read(ChoiceRow row) {
    if (!row.text("copy").matches("[0-9a-f]{32}")) {
      row.mistakes()
          .add(row.places().apply("copy"), "it names no table. Add one with dictionary lookup");
    }
    String uniclass = row.mistakes().uniclass(row.places().apply("uniclass"), row.text("uniclass"));
    return new Lookup(
        row.text("uniname"),
        row.years("years"),
        row.text("target"),
        row.text("copy"),
        requireNonNullElse(uniclass, PlainClass.CHARACTER.text()),
        row.text("source"));
  }

  @Override
  MarkedText describe(Lookup lookup) {
    return MarkedText.of(lookup.phrase(), ", by ", value(lookup.source()));
  }

  @Override
  public boolean isOrdered() {
    return true;
  }

  @Override
  public Optional<Lookup> follow(Lookup lookup, VariableMoves moves) {
    return moves
        .targetOf(lookup.uniname())
        .flatMap(to -> to.narrow(lookup.years()).map(years -> lookup.of(to.uniname(), years)));
  }

  @Override
  public void check(List<Lookup> lookups, ChoicePlaces places, MistakeList mistakes) {
    for (int i = 0; i < lookups.size(); i++) {
      Lookup lookup = lookups.get(i);
      for (Lookup other : lookups.subList(0, i).stream().filter(lookup::hasTheResultOf).toList()) {
        if (lookup.years().overlaps(other.years())) {
          mistakes.add(
              place(lookup, places),
              "the ",
              lookup.phrase(),
              " shares years with the ",
              other.phrase());
        } else if (!lookup.target().equals(other.target())) {
          mistakes.add(place(lookup, places), lookup.target(), " is also spelled ", other.target());
        } else if (!lookup.givesLabels() && !lookup.uniclass().equals(other.uniclass())) {
          mistakes.add(
              place(lookup, places),
              "the " + lookup.phrase() + " gives " + lookup.uniclass(),
              ", but the " + other.phrase() + " gives " + other.uniclass(),
              ". Read both tables alike with --col-types");
        }
      }
    }
  }

  @Override
  public void checkOnData(EditTrial edit, MistakeList mistakes) {
    RegisterLookups before = edit.before().lookups();
    edit.after()
        .lookups()
        .faults()
        .forEach(
            (lookup, cause) -> {
              if (!before.faults().containsKey(lookup)) {
                mistakes.add(place(lookup, edit.places()), "the ", lookup.phrase(), ": ", cause);
              }
            });
    for (LookupTable table : edit.after().lookups().tables()) {
      Lookup lookup = table.lookup();
      if (edit.after().isReserved(lookup.target())) {
        mistakes.add(
            place(lookup, edit.places()),
            "the register has a column ",
            lookup.target(),
            " of its own");
      }
      if (before.tables().stream()
          .noneMatch(
              old -> old.file().equals(table.file()) && old.keyClass().equals(table.keyClass()))) {
        checkKeys(table, edit, mistakes);
      }
    }
  }

  private void checkKeys(LookupTable table, EditTrial edit, MistakeList mistakes) {
    DataQuestion question = table.ambiguousKeys();
    List<String> keys = edit.probe().answer(List.of(question)).texts(question);
    if (!keys.isEmpty()) {
      mistakes.add(
          place(table.lookup(), edit.places()),
          "the table of the " + table.lookup().phrase() + " has two or more values for ",
          keys.size() == 1 ? "the key " : "the keys ",
          value(Phrases.some(keys)),
          ". Correct it, or choose some of its rows with --where");
    }
  }
}

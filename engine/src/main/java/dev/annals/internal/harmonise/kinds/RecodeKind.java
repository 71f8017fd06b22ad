package dev.annals.internal.harmonise.kinds;

import static dev.annals.internal.base.message.MarkedText.value;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.SourceRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Describes the recodes as a kind of choice. */
final class RecodeKind extends ValueRuleKind<Recode> {
  RecodeKind() {
    super(Recode.class, "recode", "recode");
  }

  @Override
  public List<ChoiceColumn<Recode>> columns() {
    return List.of(
        ChoiceColumn.of("uniname", Recode::uniname),
        ChoiceColumn.optional("years", recode -> recode.years().text()),
        ChoiceColumn.of("from", Recode::from),
        ChoiceColumn.of("to", Recode::to));
  }

  @Override
  public String mainColumn() {
    return "from";
  }

  @Override
  public Recode read(ChoiceRow row) {
    String to = row.text("to");
    return new Recode(
        row.text("uniname"), row.years("years"), row.required("from"), to.isEmpty() ? null : to);
  }

  @Override
  MarkedText effect(Recode recode) {
    return MarkedText.of("becomes ", recode.to() == null ? "missing" : value(recode.to()));
  }

  @Override
  SourceRules<Recode> fromSources(RegisterDictionary dictionary) {
    return dictionary.sourceRecodes();
  }

  @Override
  public void checkOnData(EditTrial edit, MistakeList mistakes) {
    if (edit.before().choices().all(type()).equals(edit.after().choices().all(type()))) {
      return;
    }
    new RecodeCheck(edit)
        .mistakes()
        .forEach(
            (recode, cause) ->
                mistakes.add(
                    place(recode, edit.places()),
                    MarkedText.of("the ", describe(recode), " can match nothing: ", cause)));
  }

  @Override
  public void check(List<Recode> recodes, ChoicePlaces places, MistakeList mistakes) {
    Map<List<String>, List<Recode>> earlier = new HashMap<>();
    for (Recode recode : recodes) {
      if (recode.range().filter(Recode.Range::isBackwards).isPresent()) {
        mistakes.add(place(recode, places), "the ", describe(recode), " has its higher end first");
      }
      List<Recode> ofSameValue =
          earlier.computeIfAbsent(
              List.of(recode.uniname(), recode.from()), key -> new ArrayList<>());
      for (Recode other : ofSameValue.stream().filter(recode::clashes).toList()) {
        mistakes.add(
            place(recode, places),
            MarkedText.of(
                value(recode.from()), " is recoded otherwise, for some of the same years, in "),
            MarkedText.of(place(other, places), " (", describe(other), ")"));
      }
      ofSameValue.add(recode);
    }
  }
}

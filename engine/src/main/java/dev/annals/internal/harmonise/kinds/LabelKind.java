package dev.annals.internal.harmonise.kinds;

import static dev.annals.internal.base.message.MarkedText.quoted;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.SourceRules;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Describes the value labels as a kind of choice. Their sheet also has the variables' labels. */
final class LabelKind extends ValueRuleKind<ValueLabel> {
  LabelKind() {
    super(ValueLabel.class, "label", "labels");
  }

  @Override
  public List<ChoiceColumn<ValueLabel>> columns() {
    return List.of(
        ChoiceColumn.of("uniname", ValueLabel::uniname),
        ChoiceColumn.optional("years", label -> label.years().text()),
        ChoiceColumn.optional("value", ValueLabel::value),
        ChoiceColumn.of("label", ValueLabel::label));
  }

  @Override
  public ValueLabel read(ChoiceRow row) {
    return new ValueLabel(
        row.text("uniname"), row.years("years"), row.required("value"), row.text("label"));
  }

  @Override
  MarkedText effect(ValueLabel label) {
    return MarkedText.of("means ", quoted(label.label()));
  }

  @Override
  SourceRules<ValueLabel> fromSources(RegisterDictionary dictionary) {
    return dictionary.sourceLabels();
  }

  /** The sheet has {@code years} last. */
  @Override
  public List<ChoiceColumn<ValueLabel>> sheetColumns() {
    return columns().stream()
        .sorted(Comparator.comparing(column -> column.name().equals("years")))
        .toList();
  }

  /** Each variable's own label, in a row without a value, and then the labels of its codes. */
  @Override
  public List<ValueLabel> sheetRows(RegisterDictionary dictionary) {
    Map<String, List<ValueLabel>> byVariable =
        inForce(dictionary).stream().collect(groupingBy(ValueLabel::uniname));
    List<ValueLabel> rows = new ArrayList<>();
    for (Variable variable : dictionary.variables()) {
      rows.add(
          new ValueLabel(
              variable.uniname(), YearSet.ALL, "", requireNonNullElse(variable.label(), "")));
      rows.addAll(byVariable.getOrDefault(variable.uniname(), List.of()));
    }
    return rows;
  }

  @Override
  public boolean isChoice(ChoiceRow row) {
    return !row.text("value").isEmpty();
  }
}

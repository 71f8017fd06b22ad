package dev.annals.internal.harmonise.suggest;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One column of one part, with what it is matched by. Its words and sample come when needed. */
final class MatchedColumn {
  static final Comparator<MatchedColumn> OLDEST_FIRST =
      comparingInt(MatchedColumn::partIndex).thenComparingInt(MatchedColumn::position);

  private final Variable variable;
  private final VariableOccurrence occurrence;
  private final PartColumns part;
  private final int position;
  private final String foldedName;
  private Map<String, String> valueLabels;
  private @Nullable ColumnConversion conversion;
  private @Nullable ValueSample sample;
  private @Nullable TextWords label;
  private @Nullable TextWords name;
  private @Nullable Map<String, String> answers;

  /** Adds the column at the end of its part. */
  MatchedColumn(Variable variable, VariableOccurrence occurrence, PartColumns part) {
    this.variable = variable;
    this.occurrence = occurrence;
    this.part = part;
    this.position = part.columns().size();
    this.foldedName = fold(occurrence.column().name());
    this.valueLabels = occurrence.column().codes().labels();
  }

  Variable variable() {
    return variable;
  }

  VariableOccurrence occurrence() {
    return occurrence;
  }

  PartColumns part() {
    return part;
  }

  int partIndex() {
    return part.index();
  }

  int position() {
    return position;
  }

  @Nullable Integer year() {
    return occurrence.part().year();
  }

  String foldedName() {
    return foldedName;
  }

  /** The label as its source wrote it, or empty. */
  String labelText() {
    return requireNonNullElse(occurrence.column().label(), "");
  }

  TextWords label() {
    if (label == null) {
      label =
          labelText().isEmpty()
              ? TextWords.NONE
              : part.words().ofLabel(labelText(), foldedName, year());
    }
    return label;
  }

  TextWords name() {
    if (name == null) {
      name = part.words().ofName(occurrence.column().name(), year());
    }
    return name;
  }

  /** The label of each code as it is written, after the user's recodes and labels. */
  Map<String, String> valueLabels() {
    return valueLabels;
  }

  void setValueLabels(Map<String, String> inForce) {
    valueLabels = inForce;
  }

  /** The value labels without case and punctuation, by their codes without padding. */
  Map<String, String> answers() {
    if (answers == null) {
      answers = part.words().answers(valueLabels);
    }
    return answers;
  }

  /** How it gets into the register, or null if it holds no value. */
  @Nullable ColumnConversion conversion() {
    return conversion;
  }

  void setConversion(ColumnConversion conversion) {
    this.conversion = conversion;
  }

  /** Its values, or null if it has none or {@link ValueSampler} has not read them. */
  @Nullable ValueSample sample() {
    return sample;
  }

  void setSample(ValueSample sample) {
    this.sample = sample;
  }

  /** Whether its type and labels allow that it holds amounts, and not codes. */
  boolean mayBeAmounts() {
    Uniclass uniclass = variable.uniclass();
    boolean isNumber =
        uniclass.type().isNumber()
            || (uniclass == PlainClass.CHARACTER
                && variable.occurrences().stream().anyMatch(o -> o.column().type().isNumber()));
    // Amounts have labels only for a few missing codes, and never for both of the first two
    // numbers.
    boolean isCoded =
        valueLabels.size() >= 10
            || (valueLabels.containsKey("1")
                && (valueLabels.containsKey("0") || valueLabels.containsKey("2")));
    return isNumber && !isCoded;
  }

  /** The spread of its numbers, if they are amounts. */
  @Nullable NumberSpread amounts() {
    return sample != null && sample.numbers() != null && mayBeAmounts() ? sample.numbers() : null;
  }

  /** Returns the column as {@code dictionary map} names it, such as {@code 2013:Q59A}. */
  String reference() {
    return years(List.of(this)).text() + ":" + occurrence.column().name();
  }

  static YearSet years(Collection<MatchedColumn> columns) {
    return YearSet.of(columns.stream().<@Nullable Integer>map(MatchedColumn::year).toList());
  }
}

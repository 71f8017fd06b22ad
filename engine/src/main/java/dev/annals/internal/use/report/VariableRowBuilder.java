package dev.annals.internal.use.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.DictionaryEditor;
import dev.annals.Profile;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the rows of a register's map. */
final class VariableRowBuilder {
  private final RegisterFindings findings;
  private final Map<String, Variable> variables = new HashMap<>();
  private final List<Variable> shown;
  private final Map<String, List<ColumnConversion>> conversions;
  private final Map<String, List<Recode>> recodes;
  private final Map<String, List<ValueLabel>> labels;
  private final Map<String, List<DictionaryEditor.Suggestion>> suggestions = new HashMap<>();
  private final Map<String, List<ShownFinding>> found = new HashMap<>();

  /** The variable under which each is placed, so that one is seen to fill the other's gap. */
  private final Map<String, String> leaders = new LinkedHashMap<>();

  VariableRowBuilder(RegisterFindings findings, List<ShownFinding> open) {
    this.findings = findings;
    RegisterDictionary dictionary = findings.dictionary();
    dictionary.variables().forEach(variable -> variables.put(variable.uniname(), variable));
    shown = dictionary.shown();
    conversions =
        dictionary.conversions().stream().collect(groupingBy(c -> c.variable().uniname()));
    recodes = dictionary.recodes().stream().collect(groupingBy(Recode::uniname));
    labels = dictionary.labels().stream().collect(groupingBy(ValueLabel::uniname));
    for (DictionaryEditor.Suggestion one : findings.shownSuggestions()) {
      one.variables()
          .forEach(name -> suggestions.computeIfAbsent(name, n -> new ArrayList<>()).add(one));
    }
    for (ShownFinding one : open) {
      one.uninames().forEach(name -> found.computeIfAbsent(name, n -> new ArrayList<>()).add(one));
    }
    findings.merges().forEach(this::placeTogether);
  }

  /** By uniname: in the register's order, but each likely merge together. */
  Map<String, VariableRow> inMapOrder() {
    Map<String, VariableRow> rows = new HashMap<>();
    IntStream.range(0, findings.whole().variables().size())
        .mapToObj(i -> row(history(i), shown.get(i)))
        .forEach(row -> rows.put(row.uniname(), row));
    Map<String, List<String>> followers =
        leaders.keySet().stream().collect(groupingBy(name -> requireNonNull(leaders.get(name))));
    Map<String, VariableRow> ordered = new LinkedHashMap<>();
    findings.whole().variables().stream()
        .map(Profile.Figures::uniname)
        .filter(uniname -> !leaders.containsKey(uniname))
        .flatMap(
            uniname ->
                Stream.concat(
                    Stream.of(uniname), followers.getOrDefault(uniname, List.of()).stream()))
        .forEach(uniname -> ordered.put(uniname, requireNonNull(rows.get(uniname))));
    ordered.keySet().removeAll(findings.withheldVariables());
    return ordered;
  }

  private void placeTogether(DictionaryEditor.Suggestion merge) {
    String keep = merge.uniname();
    if (!leaders.containsKey(keep) && !leaders.containsValue(merge.other())) {
      leaders.putIfAbsent(requireNonNull(merge.other()), keep);
    }
  }

  private VariableHistory history(int place) {
    Profile.Figures whole = findings.whole().variables().get(place);
    String uniname = whole.uniname();
    return new VariableHistory(
        variables.get(uniname),
        shown.get(place).definition(),
        whole,
        findings.years().stream().map(year -> year.variables().get(place)).toList(),
        findings.dictionary().parts(),
        conversions.getOrDefault(uniname, List.of()),
        recodes.getOrDefault(uniname, List.of()),
        labels.getOrDefault(uniname, List.of()),
        VariableAdvice.of(
            found.getOrDefault(uniname, List.of()),
            suggestions.getOrDefault(uniname, List.of()),
            findings.years(),
            place));
  }

  private VariableRow row(VariableHistory history, Variable inView) {
    // An expression can hold cell values.
    String derivation = findings.disclosure().values() ? history.derivation() : "derived";
    Variable variable = history.variable();
    return new VariableRow(
        history.uniname(),
        variable != null
            ? variable.label()
            : inView.known().label() != null ? inView.label() : derivation,
        findings.disclosure().uniclass(history.whole().uniclass()),
        leaders.containsKey(history.uniname()),
        history.columns().stream()
            .flatMap(List::stream)
            .map(o -> NameComparison.fold(o.column().name()))
            .distinct()
            .collect(joining(" ")),
        history.concerns(),
        history.stretches(inView.uniclass().type()),
        CellSplit.sum(history.cells(findings.disclosure())),
        VariableDetail.of(history, findings).json());
  }
}

package dev.annals.internal.use.report;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.annals.Profile;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an opened variable shows. {@code report.js} reads these components by name.
 *
 * @param facts each a heading and its lines
 * @param cells valid, invalid and missing
 * @param years for each part: its three counts, its column's name and, with values, its distinct
 *     count and range. Null where the part lacks the variable.
 */
record VariableDetail(
    List<List<String>> facts,
    List<SuggestedStep> edits,
    List<Object> cells,
    List<@Nullable List<@Nullable Object>> years,
    List<ValueDistribution> distributions,
    @Nullable InvalidValueRemedies invalid) {
  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();
  private static final int LONGEST_VALUE = 120;

  static VariableDetail of(VariableHistory history, RegisterFindings findings) {
    boolean values = findings.disclosure().values();
    List<CellSplit> cells = history.cells(findings.disclosure());
    List<List<VariableOccurrence>> columns = history.columns();
    List<@Nullable List<@Nullable Object>> years = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      List<@Nullable Object> year = new ArrayList<>(cells.get(i).forScript());
      year.add(names(columns.get(i)));
      Profile.Figures figures = history.years().get(i);
      if (values && figures.valid() > 0) {
        year.addAll(List.of(figures.distinct(), cut(figures.min()), cut(figures.max())));
      }
      years.add(history.derivation() == null && columns.get(i).isEmpty() ? null : year);
    }
    return new VariableDetail(
        facts(history, values),
        history.advice().steps(history.uniname(), findings.disclosure()),
        CellSplit.sum(cells).forScript(),
        years,
        values
            ? ValueDistribution.of(history, findings.histograms().get(history.uniname()))
            : List.of(),
        history.has(VariableConcern.INVALID) || history.has(VariableConcern.OVERLAP)
            ? InvalidValueRemedies.of(history, findings)
            : null);
  }

  String json() {
    return JSON.toJson(this);
  }

  static String cut(@Nullable String value) {
    String text = Objects.requireNonNullElse(value, "");
    String start = Phrases.cut(text, LONGEST_VALUE);
    return start.equals(text) ? text : start + "…";
  }

  private static List<List<String>> facts(VariableHistory history, boolean values) {
    List<List<String>> facts = new ArrayList<>();
    Variable variable = history.variable();
    add(facts, "Label", Stream.ofNullable(variable == null ? null : variable.label()));
    add(facts, "Labels by year", labelsByYear(variable));
    add(facts, "Names", namesByYear(history));
    add(
        facts,
        "Derived",
        Stream.ofNullable(history.derivation())
            .map(expression -> values ? expression : "by an expression that is left out"));
    if (variable != null) {
      String how = variable.isChosen() ? ", as chosen" : ", as proposed";
      add(facts, "Class", Stream.of(variable.uniclass().text() + how));
    }
    Profile.Figures whole = history.whole();
    if (values && whole.valid() > 0) {
      String range = "from " + cut(whole.min()) + " to " + cut(whole.max());
      add(facts, "Values", Stream.of(Phrases.number(whole.distinct()) + " distinct, " + range));
    }
    if (values) {
      add(facts, "Cell types", types(whole.cellTypes()));
      add(
          facts,
          "Recodes",
          history.recodes().stream()
              .map(recode -> recode.toString().substring(recode.uniname().length() + 2)));
    }
    VariableAdvice advice = history.advice();
    add(facts, "Findings", advice.findings().stream().map(ShownFinding::line));
    add(
        facts,
        "Codes shift",
        advice.shifts().stream()
            .map(shift -> values ? shift.text() : "its codes shift between years")
            .distinct());
    return facts;
  }

  private static void add(List<List<String>> facts, String heading, Stream<String> lines) {
    List<String> fact = Stream.concat(Stream.of(heading), lines).toList();
    if (fact.size() > 1) {
      facts.add(fact);
    }
  }

  /** Returns the sources' labels, unless they only repeat the variable's own. */
  private static Stream<String> labelsByYear(@Nullable Variable variable) {
    Map<String, YearSet> labels = variable == null ? Map.of() : variable.sourceLabels();
    return variable == null || (labels.size() == 1 && labels.containsKey(variable.label()))
        ? Stream.empty()
        : labels.entrySet().stream()
            .map(label -> label.getKey() + " (" + YearNames.of(label.getValue().each()) + ")");
  }

  private static Stream<String> namesByYear(VariableHistory history) {
    Map<String, List<@Nullable Integer>> years = new LinkedHashMap<>();
    history.columns().stream()
        .flatMap(List::stream)
        .forEach(
            o ->
                years
                    .computeIfAbsent(o.column().name(), name -> new ArrayList<>())
                    .add(o.part().year()));
    return years.entrySet().stream()
        .map(name -> name.getKey() + " (" + YearNames.of(name.getValue()) + ")");
  }

  private static String names(List<VariableOccurrence> columns) {
    return columns.stream().map(o -> o.column().name()).collect(joining(", "));
  }

  private static Stream<String> types(Profile.CellTypes types) {
    return Stream.of(
            Map.entry("logical", types.logical()),
            Map.entry("numeric", types.numeric()),
            Map.entry("text", types.text()),
            Map.entry("date", types.date()))
        .filter(type -> type.getValue() > 0)
        .map(type -> Phrases.number(type.getValue()) + " " + type.getKey());
  }
}

package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.dictionary.ValueLabel;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A variable's labels, as far as Stata holds them.
 *
 * @param note the whole of a label that is too long, or empty
 * @param values by code
 */
record StataLabels(String label, String note, SortedMap<Integer, String> values) {
  private static final int MAX_LABEL = 80;
  private static final int MAX_CODES = 65_536;

  private static final int MAX_TEXT = 32_000;
  private static final int BYTES_PER_CHARACTER = 4;

  /** A variable that had to be renamed, and has no label, is labelled with its own name. */
  static StataLabels of(ExportSurvey.SurveyedColumn seen, String name, SummaryBuilder report) {
    ExportColumn column = seen.column();
    String label =
        Objects.requireNonNullElse(column.label(), name.equals(column.name()) ? "" : column.name());
    String whole = fitted(label, column, report);
    String shown = Phrases.cut(whole, MAX_LABEL);
    if (!shown.equals(whole)) {
      report.tell(
          warning(
              "label-cut",
              "the label of "
                  + column.name()
                  + " is cut at Stata's "
                  + MAX_LABEL
                  + " characters. The variable's note has all of it"));
    }
    return new StataLabels(shown, shown.equals(whole) ? "" : whole, values(seen, report));
  }

  private static SortedMap<Integer, String> values(
      ExportSurvey.SurveyedColumn seen, SummaryBuilder report) {
    ExportColumn column = seen.column();
    SortedMap<Integer, String> values = new TreeMap<>();
    if (column.labels().isEmpty()) {
      return values;
    }
    if (seen.kind() != ExportCellKind.NUMBER && seen.kind() != ExportCellKind.LOGICAL) {
      report.tell(
          warning(
              "labels-left-out",
              "the value labels of "
                  + column.name()
                  + " are left out, since Stata labels only numbers. export --labels writes them in"
                  + " place of the codes"));
      return values;
    }

    Map<Integer, List<ValueLabel>> byCode = new TreeMap<>();
    Set<String> leftOut = new LinkedHashSet<>();
    for (ValueLabel label : column.labels().all()) {
      Integer code = code(label.value());
      if (code == null || (byCode.size() == MAX_CODES && !byCode.containsKey(code))) {
        leftOut.add(label.value());
      } else {
        byCode.computeIfAbsent(code, c -> new ArrayList<>()).add(label);
      }
    }
    if (!leftOut.isEmpty()) {
      report.tell(
          warning(
              "labels-left-out",
              "Stata labels up to "
                  + Phrases.number(MAX_CODES)
                  + " whole numbers of 32 bits, so these codes of "
                  + column.name()
                  + " have no label: ",
              value(Phrases.some(leftOut))));
    }
    List<String> changing =
        byCode.entrySet().stream()
            .filter(code -> changes(code.getValue()))
            .map(code -> code.getKey().toString())
            .toList();
    if (!changing.isEmpty()) {
      report.tell(
          warning(
              "labels-joined",
              "Stata has one label for a code, so these codes of "
                  + column.name()
                  + " have all theirs, each with its years: ",
              value(Phrases.some(changing))));
    }
    byCode.forEach((code, labels) -> values.put(code, fitted(joined(labels), column, report)));
    return values;
  }

  private static @Nullable Integer code(String text) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Boolean.parseBoolean(text) ? 1 : 0;
    }
    try {
      int code = new BigDecimal(text.strip()).intValueExact();
      return StataVariable.Storage.LONG.holds(code, code) ? code : null;
    } catch (NumberFormatException | ArithmeticException notWhole) {
      return null;
    }
  }

  private static boolean changes(List<ValueLabel> labels) {
    return labels.stream().map(ValueLabel::label).distinct().count() > 1;
  }

  private static String joined(List<ValueLabel> labels) {
    return changes(labels)
        ? labels.stream()
            .map(one -> one.label() + one.years().phrase())
            .collect(Collectors.joining("; "))
        : labels.get(0).label();
  }

  /** The label without NUL, which would end it in Stata, and within Stata's length. */
  private static String fitted(String text, ExportColumn column, SummaryBuilder report) {
    String fitted = text.replace('\0', ' ');
    if (fitted.getBytes(StandardCharsets.UTF_8).length > MAX_TEXT) {
      fitted = Phrases.cut(fitted, MAX_TEXT / BYTES_PER_CHARACTER);
    }
    if (!fitted.equals(text)) {
      report.tell(
          warning(
              "label-changed",
              "a label of "
                  + column.name()
                  + " is changed: Stata's have no NUL, and at most "
                  + Phrases.count(MAX_TEXT, "byte")));
    }
    return fitted;
  }
}

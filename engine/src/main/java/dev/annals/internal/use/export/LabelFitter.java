package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.dictionary.ValueLabel;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Fits a column's labels to what a program holds, and reports each change. */
record LabelFitter(String program, ExportColumn column, SummaryBuilder summary) {

  /** The label without NUL, which would end it, and within the program's length. */
  String fitted(String label, int maxBytes) {
    String fitted = Utf8Text.cut(label.replace('\0', ' '), maxBytes);
    if (!fitted.equals(label)) {
      String text = "a label of %s is changed: %s's have no NUL, and at most %s";
      summary.tell(
          warning(
              "label-changed",
              text.formatted(column.name(), program, Phrases.count(maxBytes, "byte"))));
    }
    return fitted;
  }

  /**
   * One label for each code. A code whose label changes has them all, each with its years.
   *
   * @param code gives a code as the program stores it, or nothing if it cannot be labelled there
   * @param labelled what the program labels, as the end of "Stata labels …"
   */
  <K extends Comparable<K>> SortedMap<K, String> byCode(
      Function<String, Optional<K>> code, String labelled, int maxBytes) {
    Map<K, List<ValueLabel>> byCode = new TreeMap<>();
    Set<String> leftOut = new LinkedHashSet<>();
    for (ValueLabel label : column.labels().all()) {
      code.apply(label.value())
          .ifPresentOrElse(
              stored -> byCode.computeIfAbsent(stored, c -> new ArrayList<>()).add(label),
              () -> leftOut.add(label.value()));
    }
    if (!leftOut.isEmpty()) {
      String text = "%s labels %s, so these codes of %s have no label: ";
      summary.tell(
          warning(
              "labels-left-out",
              text.formatted(program, labelled, column.name()),
              value(Phrases.some(leftOut))));
    }
    List<String> changing =
        byCode.values().stream()
            .filter(LabelFitter::changes)
            .map(labels -> labels.get(0).value())
            .toList();
    if (!changing.isEmpty()) {
      String text =
          "%s has one label for a code, so these codes of %s have all theirs, each with its years:"
              + " ";
      summary.tell(
          warning(
              "labels-joined",
              text.formatted(program, column.name()),
              value(Phrases.some(changing))));
    }
    SortedMap<K, String> values = new TreeMap<>();
    byCode.forEach((stored, labels) -> values.put(stored, fitted(joined(labels), maxBytes)));
    return values;
  }

  /** Says why the column's value labels are not written, if it has any. */
  void leaveOutValueLabels(String reason) {
    if (!column.labels().isEmpty()) {
      String text =
          "the value labels of %s are left out, since %s. export --labels writes them in place of"
              + " the codes";
      summary.tell(warning("labels-left-out", text.formatted(column.name(), reason)));
    }
  }

  /** The number that a label's code stands for. True is 1 and false is 0. */
  static Optional<Double> number(String code) {
    if (code.equalsIgnoreCase("true") || code.equalsIgnoreCase("false")) {
      return Optional.of(Boolean.parseBoolean(code) ? 1.0 : 0.0);
    }
    try {
      return Optional.of(new BigDecimal(code.strip()).doubleValue()).filter(Double::isFinite);
    } catch (NumberFormatException notANumber) {
      return Optional.empty();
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
}

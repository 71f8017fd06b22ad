package dev.annals.internal.harmonise.notices;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.tables.BuildSnapshot;
import dev.annals.internal.sql.dictionary.Dismissal;
import dev.annals.internal.sql.dictionary.LabelComparison;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueLabel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Warns, by variable, of codes that have different labels in different years. */
final class ValueLabelNotices {
  private static final int WORST = 5;

  private ValueLabelNotices() {}

  /**
   * Leaves out what the last build knew of, codes that the user's own labels have settled, and the
   * variables whose alignment was dismissed.
   */
  static Optional<UserNotice> thatDiffer(RegisterDictionary dictionary, BuildSnapshot built) {
    Set<ValueLabel> known = Set.copyOf(built.sourceLabels());
    Set<String> dismissed =
        dictionary.choices().all(Dismissal.class).stream()
            .filter(dismissal -> dismissal.kind().equals(Dismissal.ALIGN))
            .map(Dismissal::uniname)
            .collect(toSet());
    Set<List<String>> unsettled =
        group(dictionary.labels(), ValueLabelNotices::codeOf)
            .filter(ValueLabelNotices::differ)
            .map(ofCode -> codeOf(ofCode.get(0)))
            .collect(toSet());
    List<List<List<ValueLabel>>> byVariable =
        group(dictionary.sourceLabels().given(), ValueLabel::uniname)
            .filter(labels -> !dismissed.contains(labels.get(0).uniname()))
            .map(
                labels ->
                    group(labels, ValueLabel::value)
                        .filter(ofCode -> unsettled.contains(codeOf(ofCode.get(0))))
                        .filter(ofCode -> differ(ofCode) && !known.containsAll(ofCode))
                        .toList())
            .filter(codes -> !codes.isEmpty())
            .sorted(comparingInt(codes -> -codes.size()))
            .toList();
    if (byVariable.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        warning(
                "labels-differ-by-year",
                "some codes have different labels in different years, which dictionary align mends,"
                    + " in ",
                Phrases.count(byVariable.size(), "variable"),
                byVariable.size() > WORST ? ". The worst: " : ": ",
                MarkedText.join(
                    "; ",
                    byVariable.stream().limit(WORST).map(ValueLabelNotices::example).toList()))
            .about(dictionary.register()));
  }

  private static List<String> codeOf(ValueLabel label) {
    return List.of(label.uniname(), label.value());
  }

  private static boolean differ(List<ValueLabel> ofCode) {
    return ofCode.size() > 1
        && ofCode.stream().map(one -> LabelComparison.key(one.label())).distinct().count() > 1;
  }

  private static Stream<List<ValueLabel>> group(
      List<ValueLabel> labels, Function<ValueLabel, Object> key) {
    return labels.stream()
        .collect(groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream();
  }

  private static MarkedText example(List<List<ValueLabel>> codes) {
    List<ValueLabel> first = codes.get(0);
    return MarkedText.of(
        first.get(0).uniname() + " ",
        value(
            first.stream()
                .map(one -> '"' + one.label() + '"' + one.years().phrase())
                .collect(joining(" and ", '"' + first.get(0).value() + "\" is ", ""))),
        codes.size() == 1 ? "" : " (and " + Phrases.count(codes.size() - 1, "more code") + ")");
  }
}

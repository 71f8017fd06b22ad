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
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Warns, by variable, of codes that have different labels in different years. */
final class ValueLabelNotices {
  private static final int WORST = 5;

  private final Map<String, List<ValueLabel>> known;
  private final Map<String, List<ValueLabel>> inForce;
  private final Map<String, String> keys = new HashMap<>();

  private ValueLabelNotices(RegisterDictionary dictionary, BuildSnapshot built) {
    known = built.sourceLabels().stream().collect(groupingBy(ValueLabel::uniname));
    inForce = dictionary.labels().stream().collect(groupingBy(ValueLabel::uniname));
  }

  /**
   * Leaves out what the last build knew of, codes that the user's own labels have settled, and the
   * variables whose alignment was dismissed.
   */
  static Optional<UserNotice> thatDiffer(RegisterDictionary dictionary, BuildSnapshot built) {
    List<ValueLabel> given = dictionary.sourceLabels().given();
    if (given.equals(built.sourceLabels())) {
      return Optional.empty();
    }
    ValueLabelNotices notices = new ValueLabelNotices(dictionary, built);
    Set<String> dismissed =
        dictionary.choices().all(Dismissal.class).stream()
            .filter(dismissal -> dismissal.kind().equals(Dismissal.ALIGN))
            .map(Dismissal::uniname)
            .collect(toSet());
    List<List<List<ValueLabel>>> byVariable =
        group(given, ValueLabel::uniname)
            .filter(labels -> !dismissed.contains(labels.get(0).uniname()))
            .map(notices::unsettledCodes)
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

  /** Returns those of a variable's source labels that differ by year, code by code. */
  private List<List<ValueLabel>> unsettledCodes(List<ValueLabel> given) {
    String uniname = given.get(0).uniname();
    if (given.stream().map(ValueLabel::value).allMatch(new HashSet<String>()::add)) {
      return List.of();
    }
    Set<ValueLabel> told = new HashSet<>(known.getOrDefault(uniname, List.of()));
    Set<String> unsettled =
        group(inForce.getOrDefault(uniname, List.of()), ValueLabel::value)
            .filter(this::differ)
            .map(ofCode -> ofCode.get(0).value())
            .collect(toSet());
    return group(given, ValueLabel::value)
        .filter(ofCode -> unsettled.contains(ofCode.get(0).value()))
        .filter(ofCode -> differ(ofCode) && !told.containsAll(ofCode))
        .toList();
  }

  private boolean differ(List<ValueLabel> ofCode) {
    return ofCode.size() > 1
        && ofCode.stream().anyMatch(one -> !key(one).equals(key(ofCode.get(0))));
  }

  private String key(ValueLabel label) {
    return keys.computeIfAbsent(label.label(), LabelComparison::key);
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

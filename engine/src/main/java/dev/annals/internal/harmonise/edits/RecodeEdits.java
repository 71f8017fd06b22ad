package dev.annals.internal.harmonise.edits;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.LabelComparison;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recoding values, by their code or by their label. Each edit returns the choices after it. */
public final class RecodeEdits {
  private RecodeEdits() {}

  /**
   * Adds recodes of stored values, in place of earlier ones of the same values and years. Among
   * several variables, one that cannot hold a value is passed over, unless none can.
   *
   * @param recodes what each value or range becomes; empty for missing
   */
  public static Choices recode(
      RegisterDictionary current,
      List<Variable> variables,
      String years,
      Map<String, String> recodes) {
    MistakeList mistakes = new MistakeList();
    YearSet when = mistakes.years("years", years);
    if (recodes.isEmpty() || recodes.keySet().stream().anyMatch(String::isBlank)) {
      mistakes.add("recode", "name each value and what it becomes, such as 9=1, or 9= for missing");
    }
    mistakes.throwIfAny("the edit of " + current.register(), "Nothing was changed");
    Set<String> invalid =
        current.conversions().stream()
            .filter(conversion -> conversion.misfits() > 0)
            .map(conversion -> conversion.variable().uniname())
            .collect(toSet());
    Map<List<String>, Recode> added = new LinkedHashMap<>();
    recodes.forEach(
        (from, to) -> {
          Recode recode = new Recode("", when, from.strip(), to.isBlank() ? null : to.strip());
          List<Variable> able =
              variables.stream()
                  .filter(recode::canMatch)
                  .filter(
                      v ->
                          recode.range().isPresent()
                              || v.canHold(recode.from())
                              || invalid.contains(v.uniname()))
                  .toList();
          for (Variable variable : able.isEmpty() ? variables : able) {
            added.put(
                List.of(variable.uniname(), recode.from()), recode.of(variable.uniname(), when));
          }
        });
    Set<Recode> all = new LinkedHashSet<>();
    for (Recode earlier : current.choices().all(Recode.class)) {
      Recode rival = added.get(List.of(earlier.uniname(), earlier.from()));
      (rival == null || rival.equals(earlier)
              ? Optional.of(earlier.years())
              : earlier.years().without(when))
          .ifPresent(left -> all.add(earlier.of(earlier.uniname(), left)));
    }
    // A value that is recoded to itself needs a recode only to keep it from another.
    added.values().stream()
        .filter(
            recode ->
                !recode.isVoid() || isOverruling(recode, current.sourceRecodes().given(), all))
        .forEach(all::add);
    return current.choices().with(Recode.class, List.copyOf(all));
  }

  /**
   * Warns of values that earlier recodes give, since a recode never applies to another's result.
   */
  public static void warnOfChains(
      RegisterDictionary current, Choices after, SummaryBuilder summary) {
    Set<Recode> earlier = Set.copyOf(current.choices().all(Recode.class));
    Map<List<String>, List<Recode>> byResult =
        after.all(Recode.class).stream()
            .filter(recode -> earlier.contains(recode) && recode.to() != null && !recode.isVoid())
            .collect(groupingBy(recode -> List.of(recode.uniname(), requireNonNull(recode.to()))));
    List<String> chains = new ArrayList<>();
    for (Recode recode : after.all(Recode.class)) {
      byResult.getOrDefault(List.of(recode.uniname(), recode.from()), List.of()).stream()
          .filter(other -> !earlier.contains(recode) && other.years().overlaps(recode.years()))
          .map(one -> one.uniname() + " " + one.from() + "=" + one.to() + one.years().phrase())
          .forEach(chains::add);
    }
    if (!chains.isEmpty()) {
      summary.tell(
          warning(
                  "recoded-once",
                  "a stored value is recoded once, so these earlier recodes still give their"
                      + " values: ",
                  value(Phrases.some(chains)))
              .about(current.register()));
    }
  }

  /** Makes missing, in each year, the codes that have one of these labels there. */
  public static Choices missing(
      RegisterDictionary current,
      List<Variable> variables,
      List<String> labels,
      SummaryBuilder summary) {
    Map<String, Predicate<String>> wanted = new LinkedHashMap<>();
    labels.forEach(label -> wanted.put(label, labelMatcher(label)));
    Set<String> unmatched = new LinkedHashSet<>(labels);
    Set<String> seen = new LinkedHashSet<>();
    CodeRewriter rewriter = new CodeRewriter(current);
    for (Variable variable : variables) {
      for (Integer year : variable.years()) {
        Map<String, String> ofYear = rewriter.labels(variable, year);
        seen.addAll(ofYear.values());
        Map<String, @Nullable String> moves = new LinkedHashMap<>();
        ofYear.forEach(
            (code, label) -> {
              List<String> keys =
                  List.of(LabelComparison.key(label), LabelComparison.key(code, label));
              List<String> matching = new ArrayList<>(wanted.keySet());
              matching.removeIf(one -> keys.stream().noneMatch(requireNonNull(wanted.get(one))));
              matching.forEach(unmatched::remove);
              if (!matching.isEmpty() && variable.canHold(code)) {
                moves.put(code, null);
              }
            });
        if (!moves.isEmpty()) {
          rewriter.rewrite(variable, year, moves, ofYear);
        }
      }
    }
    if (unmatched.size() == wanted.size() && (labels.isEmpty() || !seen.isEmpty())) {
      throw new NoticeException(failure("unknown-label", noSuchLabels(unmatched, seen)));
    }
    if (!unmatched.isEmpty()) {
      summary.tell(
          warning("unknown-label", noSuchLabels(unmatched, seen)).about(current.register()));
    }
    return rewriter.choices();
  }

  /** Only {@code *} is a wildcard in a label, since many labels hold a question mark. */
  private static Predicate<String> labelMatcher(String label) {
    Predicate<String> matches =
        VariablePatterns.matcher(LabelComparison.key(label).replace('?', '\0'));
    return key -> matches.test(key.replace('?', '\0'));
  }

  private static MarkedText noSuchLabels(Set<String> labels, Set<String> known) {
    if (labels.isEmpty()) {
      return MarkedText.of("name at least one label");
    }
    return MarkedText.of(
        "no code of these variables is labelled ",
        MarkedText.join(" or ", labels.stream().map(MarkedText::quoted).toList()),
        ".",
        value(NameComparison.nearest(labels.iterator().next(), known)));
  }

  private static boolean isOverruling(Recode recode, List<Recode> given, Set<Recode> own) {
    return Stream.concat(given.stream(), own.stream())
        .filter(other -> other.uniname().equals(recode.uniname()))
        .anyMatch(other -> other.rivals(recode) || other.spans(recode.from()));
  }
}

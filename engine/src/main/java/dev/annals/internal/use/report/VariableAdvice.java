package dev.annals.internal.use.report;

import static java.util.Objects.requireNonNull;

import dev.annals.DictionaryEditor;
import dev.annals.Profile;
import dev.annals.internal.harmonise.suggest.CodeCounts;
import dev.annals.internal.harmonise.suggest.CodeShifts;
import dev.annals.internal.sql.dictionary.Dismissal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What {@code check} and {@code dictionary suggest} say of one variable.
 *
 * @param edits the suggestions that have a command
 */
record VariableAdvice(
    List<ShownFinding> findings,
    List<CodeShifts.YearShift> shifts,
    List<DictionaryEditor.Suggestion> edits) {

  /**
   * A suggestion rests on a sample, so its shifts are found again in the exact counts that the page
   * shows beside them.
   *
   * @param place the variable's place in each profile
   */
  static VariableAdvice of(
      List<ShownFinding> findings,
      List<DictionaryEditor.Suggestion> suggestions,
      List<Profile> years,
      int place) {
    boolean mayShift = suggestions.stream().anyMatch(one -> one.kind().equals(Dismissal.RECODE));
    return new VariableAdvice(
        findings,
        mayShift ? CodeShifts.of(counts(years, place)) : List.of(),
        suggestions.stream().filter(one -> one.command() != null).toList());
  }

  boolean suggests(String kind) {
    return edits.stream().anyMatch(edit -> edit.kind().equals(kind));
  }

  /** Whether it might be one with another variable, wholly or in some years. */
  boolean suggestsMerge() {
    return edits.stream().anyMatch(VariableAdvice::isMerge);
  }

  /** The codes that its shifts name. */
  Stream<String> shiftingCodes() {
    return shifts.stream().flatMap(shift -> shift.codes().stream());
  }

  /** Each suggested edit, with its reason and its command. */
  List<SuggestedStep> steps(String uniname, DisclosureRules disclosure) {
    List<SuggestedStep> steps = new ArrayList<>();
    for (DictionaryEditor.Suggestion edit : edits) {
      String others =
          edit.variables().stream()
              .filter(name -> !name.equals(uniname))
              .collect(Collectors.joining(", "));
      String what =
          isMerge(edit)
              ? "May be one with " + others
              : edit.kind().equals(Dismissal.SPLIT)
                  ? "May be two variables"
                  : "Its codes may need aligning";
      steps.add(
          new SuggestedStep(
              what + ": " + edit.reason(),
              List.of(disclosure.launched(requireNonNull(edit.command())))));
    }
    return steps;
  }

  private static boolean isMerge(DictionaryEditor.Suggestion edit) {
    return edit.other() != null && !edit.kind().equals(Dismissal.SPLIT);
  }

  private static List<CodeCounts> counts(List<Profile> years, int place) {
    List<CodeCounts> counts = new ArrayList<>();
    for (Profile year : years) {
      Profile.Figures figures = year.variables().get(place);
      if (figures.valid() > 0) {
        counts.add(
            new CodeCounts(
                year.year(),
                figures.valid(),
                figures.commonest().stream()
                    .collect(
                        Collectors.toMap(
                            Profile.Frequency::value, Profile.Frequency::count, Long::sum))));
      }
    }
    return counts;
  }
}

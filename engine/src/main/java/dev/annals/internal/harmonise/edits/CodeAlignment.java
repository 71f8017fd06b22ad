package dev.annals.internal.harmonise.edits;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.List;
import java.util.stream.Stream;

/** Gives equal value labels one code in all years, and different labels different codes. */
public final class CodeAlignment {
  private CodeAlignment() {}

  /** Returns the choices with the recodes and labels that align these variables. */
  public static Choices align(
      RegisterDictionary current,
      List<Variable> variables,
      DataProbe probe,
      SummaryBuilder summary) {
    CodeRewriter rewriter = new CodeRewriter(current);
    List<LabelledCodes> all = variables.stream().map(v -> new LabelledCodes(v, rewriter)).toList();
    DataProbe.Answers answers =
        probe.answer(all.stream().flatMap(LabelledCodes::questions).toList());
    all.forEach(codes -> codes.align(answers));
    warn(
        current,
        summary,
        warning("labels-repeated", "codes that share a label within one year were kept apart in "),
        all.stream().filter(LabelledCodes::repeatsLabels));
    warn(
        current,
        summary,
        warning("years-not-aligned", "years without value labels keep their codes in "),
        all.stream().filter(codes -> codes.disagrees() && codes.hasUnlabelledYears()));
    if (all.stream().allMatch(LabelledCodes::isEmpty)) {
      warn(
          current,
          summary,
          warning("no-labels", "there are no value labels to align in "),
          all.stream());
    }
    return rewriter.choices();
  }

  private static void warn(
      RegisterDictionary current,
      SummaryBuilder summary,
      UserNotice heading,
      Stream<LabelledCodes> variables) {
    List<String> names = variables.map(LabelledCodes::uniname).toList();
    if (!names.isEmpty()) {
      summary.tell(
          warning(heading.kind(), heading.body(), Phrases.some(names)).about(current.register()));
    }
  }
}

package dev.annals.internal.use.report;

import dev.annals.Profile;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A variable's invalid values, and the ways to be rid of them.
 *
 * @param values each with its count and its years
 */
record InvalidValueRemedies(List<List<Object>> values, List<SuggestedStep> steps) {

  static InvalidValueRemedies of(VariableHistory history, RegisterFindings findings) {
    DisclosureRules disclosure = findings.disclosure();
    String register = findings.dictionary().register();
    List<Profile.InvalidValue> values =
        findings.invalid().getOrDefault(history.uniname(), List.of());
    String uniname = history.uniname();
    List<SuggestedStep> steps = new ArrayList<>();
    if (!disclosure.values() || values.size() > RegisterFindings.INVALID_VALUES) {
      String text =
          disclosure.values()
              ? "These are the commonest. To list more:"
              : "This page has no values. To list them where the store is:";
      List<String> flags = List.of("--invalid=" + uniname);
      steps.add(
          new SuggestedStep(
              text, List.of(disclosure.command(List.of("profile"), flags, register))));
    }
    Variable variable = history.variable();
    if (variable != null && history.has(VariableConcern.INVALID)) {
      String other = wider(variable).text();
      List<String> flags = List.of("--class", other);
      String command = disclosure.command(List.of("dictionary", "set"), flags, register, uniname);
      steps.add(new SuggestedStep("Keep them, in the class " + other + ":", List.of(command)));
    }
    if (history.has(VariableConcern.OVERLAP)) {
      String text =
          "Where two merged columns both have a value, the second is not in the register. To part"
              + " them, give it a row of its own in the workbook:";
      List<String> verb = List.of("dictionary", "export");
      String command = disclosure.command(verb, List.of(), register, register + ".xlsx");
      steps.add(new SuggestedStep(text, List.of(command)));
    } else {
      recode(register, uniname, values, disclosure).ifPresent(steps::add);
    }
    return new InvalidValueRemedies(
        values.stream()
            .limit(RegisterFindings.INVALID_VALUES)
            .map(InvalidValueRemedies::listed)
            .toList(),
        steps);
  }

  /**
   * The proposed class, if the stored types show that it takes every cell. Character always does.
   */
  private static Uniclass wider(Variable variable) {
    boolean takesAll =
        variable.isChosen()
            && variable.occurrences().stream()
                .allMatch(o -> o.column().empty() || o.cell().alwaysFits(variable.proposed()));
    return takesAll ? variable.proposed() : PlainClass.CHARACTER;
  }

  private static Optional<SuggestedStep> recode(
      String register,
      String uniname,
      List<Profile.InvalidValue> values,
      DisclosureRules disclosure) {
    List<String> covered =
        values.stream()
            .limit(RegisterFindings.INVALID_VALUES)
            .map(value -> value.value().replaceAll("^\\p{Zs}+|\\p{Zs}+$", ""))
            .filter(InvalidValueRemedies::canBePasted)
            .toList();
    if (covered.isEmpty()) {
      return Optional.empty();
    }
    String[] arguments =
        Stream.concat(
                Stream.of(register, uniname), covered.stream().distinct().map(value -> value + "="))
            .toArray(String[]::new);
    return Optional.of(
        new SuggestedStep(
            "Or recode "
                + coverage(covered.size(), values.size())
                + ": to missing, as here, or to a value that you write after each =",
            List.of(disclosure.command(List.of("dictionary", "recode"), List.of(), arguments))));
  }

  /** Which of the invalid values a printed recode names. */
  private static String coverage(int covered, int found) {
    int listed = Math.min(found, RegisterFindings.INVALID_VALUES);
    if (covered < listed) {
      return covered
          + " of the "
          + listed
          + " listed, leaving out those that a command line would misread";
    }
    if (listed < found) {
      return "these " + listed + ", which are not all";
    }
    return listed == 1 ? "the value" : "all " + listed + " values";
  }

  /** Whether a value can stand in a printed recode, and not be taken for a range or an option. */
  private static boolean canBePasted(String value) {
    return value.equals(VariableDetail.cut(value))
        && value.chars().noneMatch(Character::isISOControl)
        && !value.startsWith("--")
        && !value.toLowerCase(Locale.ROOT).contains(" thru ");
  }

  private static List<Object> listed(Profile.InvalidValue value) {
    return List.of(
        VariableDetail.cut(value.value()),
        value.count(),
        YearNames.of(
            value.years().stream().<@Nullable Integer>map(Profile.YearCount::year).toList()));
  }
}

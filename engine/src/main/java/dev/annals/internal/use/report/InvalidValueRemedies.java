package dev.annals.internal.use.report;

import static java.util.stream.Collectors.joining;
import static org.jooq.impl.DSL.inline;

import dev.annals.Profile;
import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A variable's invalid values, and the ways to be rid of them.
 *
 * @param values each with its count and its years
 */
record InvalidValueRemedies(List<List<Object>> values, List<Step> steps) {
  private static final int MOST_RECODES = 10;

  /** What to do, and the commands that do it. */
  record Step(String text, List<String> commands) {}

  static InvalidValueRemedies of(VariableHistory history, RegisterFindings findings) {
    DisclosureRules disclosure = findings.disclosure();
    String register = findings.dictionary().register();
    List<Profile.InvalidValue> values =
        findings.invalid().getOrDefault(history.uniname(), List.of());
    String uniname = history.uniname();
    List<Step> steps = new ArrayList<>();
    if (!disclosure.values() || values.size() > RegisterFindings.INVALID_VALUES) {
      String text =
          disclosure.values()
              ? "These are the commonest. To list more:"
              : "This page has no values. To list them where the store is:";
      List<String> flags = List.of("--invalid=" + uniname);
      steps.add(new Step(text, List.of(disclosure.command(List.of("profile"), flags, register))));
    }
    Variable variable = history.variable();
    if (variable != null && history.has(VariableConcern.INVALID)) {
      String other = wider(variable).text();
      List<String> flags = List.of("--class", other);
      String command = disclosure.command(List.of("dictionary", "set"), flags, register, uniname);
      steps.add(new Step("Keep them, in the class " + other + ":", List.of(command)));
    }
    if (history.has(VariableConcern.OVERLAP)) {
      String text =
          "Where two merged columns both have a value, the second is not in the register. To part"
              + " them, give it a row of its own in the workbook:";
      List<String> verb = List.of("dictionary", "export");
      String command = disclosure.command(verb, List.of(), register, register + ".xlsx");
      steps.add(new Step(text, List.of(command)));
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

  private static Optional<Step> recode(
      String register,
      String uniname,
      List<Profile.InvalidValue> values,
      DisclosureRules disclosure) {
    String rows =
        values.stream()
            .map(value -> value.value().replaceAll("^\\p{Zs}+|\\p{Zs}+$", ""))
            .filter(InvalidValueRemedies::canBePasted)
            .distinct()
            .limit(MOST_RECODES)
            .map(
                value ->
                    DSL.sql(
                        "  ({0}, {1}, '', {2}, NULL)",
                        inline(register), inline(uniname), inline(value)))
            .map(SqlFragments::render)
            .collect(joining(",\n"));
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Step(
            "Or recode them: to missing, as here, or to a value in place of NULL. Run this SQL on"
                + " the store's registers.duckdb, close it, and build:",
            List.of(
                "INSERT INTO dictionary.recodes (register, uniname, years, \"from\", \"to\")"
                    + " VALUES\n"
                    + rows
                    + ";",
                ShellCommands.command(List.of("build", "-o", disclosure.store().toString())))));
  }

  /** Whether a value can stand in a printed recode, which would take "1 thru 5" for a range. */
  private static boolean canBePasted(String value) {
    return value.equals(VariableDetail.cut(value))
        && value.chars().noneMatch(Character::isISOControl)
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

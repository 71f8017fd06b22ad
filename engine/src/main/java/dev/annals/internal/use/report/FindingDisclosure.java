package dev.annals.internal.use.report;

import dev.annals.Profile;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterKey;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.use.check.DataFinding;
import dev.annals.internal.use.check.compare.ComparisonKind;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Words a register's open findings under the page's {@link DisclosureRules}. */
final class FindingDisclosure {
  /** The checks that count the cells of single values, as a page without values does nowhere. */
  private static final List<String> OF_SINGLE_VALUES =
      Stream.of(
              ComparisonKind.CODES,
              ComparisonKind.SHARES,
              ComparisonKind.TOP_CODE,
              ComparisonKind.SCALE,
              ComparisonKind.LEVEL)
          .map(ComparisonKind::text)
          .toList();

  private final RegisterFindings register;
  private final DisclosureRules rules;
  private final Set<String> withheld;
  private final Set<String> withHiddenCounts = new HashSet<>();
  private final boolean hasSmallSource;

  private FindingDisclosure(RegisterFindings register) {
    this.register = register;
    rules = register.disclosure();
    withheld = register.withheldVariables();
    register.years().stream()
        .flatMap(year -> year.variables().stream())
        .filter(
            one ->
                LongStream.of(one.valid(), one.invalid(), one.missing()).anyMatch(rules::isSmall))
        .forEach(one -> withHiddenCounts.add(one.uniname()));
    register.dictionary().shown().stream()
        .filter(Variable::isDerived)
        .forEach(one -> withHiddenCounts.add(one.uniname()));
    hasSmallSource =
        register.dictionary().parts().stream()
            .flatMap(part -> part.runs().stream())
            .anyMatch(run -> rules.isSmall(run.rows()));
  }

  /** The findings that the user has not accepted, the worst first. */
  static List<ShownFinding> of(RegisterFindings register) {
    FindingDisclosure disclosure = new FindingDisclosure(register);
    return register.checked().stream()
        .filter(finding -> finding.acceptedNote() == null)
        .filter(finding -> uninames(finding).stream().noneMatch(disclosure.withheld::contains))
        .map(
            finding ->
                new ShownFinding(
                    when(finding),
                    uninames(finding),
                    finding.check(),
                    disclosure.text(finding),
                    finding.isDeclared()))
        .toList();
  }

  private String text(DataFinding finding) {
    if (rules.values()) {
      return finding.text();
    }
    // The cause of an error can name a path, and any text can name a variable that is left out.
    if (cannotRun(finding) || !withheld.isEmpty()) {
      return (cannotRun(finding) ? "it cannot be checked; " : "") + "the full report says more";
    }
    return finding.words().marked(mayShow(finding)).withoutValues();
  }

  /** A count is shown only if it is not small, and no small one follows from it and the page. */
  private LongPredicate mayShow(DataFinding finding) {
    if (rules.least() == 1) {
      return count -> true;
    }
    List<String> uninames = uninames(finding);
    boolean isRule = finding.isDeclared() && uninames.isEmpty();
    if (hasSmallSource
        || OF_SINGLE_VALUES.contains(finding.check())
        || (isRule
            ? !withHiddenCounts.isEmpty()
            : uninames.stream().anyMatch(withHiddenCounts::contains))) {
      return count -> false;
    }
    long[] totals = totals(finding, isRule).toArray();
    return count ->
        !rules.isSmall(count)
            && LongStream.of(totals).noneMatch(total -> rules.isSmall(total - count));
  }

  /** What a reader could subtract a count from: its year's or period's rows, and valid cells. */
  private LongStream totals(DataFinding finding, boolean ofAllVariables) {
    List<String> uninames = uninames(finding);
    List<Profile> years =
        register.years().stream()
            .filter(year -> Objects.equals(year.year(), finding.year()))
            .toList();
    long inPeriod =
        register.dictionary().parts().stream()
            .flatMap(part -> part.runs().stream())
            .filter(run -> finding.period() != null && finding.period().equals(run.period()))
            .mapToLong(Part.Run::rows)
            .sum();
    LongStream valid =
        years.stream()
            .flatMap(year -> year.variables().stream())
            .filter(one -> ofAllVariables || uninames.contains(one.uniname()))
            .mapToLong(Profile.Figures::valid);
    return LongStream.concat(
        LongStream.of(inPeriod, years.stream().mapToLong(Profile::rows).sum()), valid);
  }

  private static boolean cannotRun(DataFinding finding) {
    return finding.isDeclared() && finding.failingRows() == 0;
  }

  private static String when(DataFinding finding) {
    return cannotRun(finding)
        ? ""
        : Objects.requireNonNullElse(finding.period(), YearNames.of(finding.year()));
  }

  private static List<String> uninames(DataFinding finding) {
    String named = finding.uniname();
    if (named == null) {
      return List.of();
    }
    return finding.check().equals(RegisterKey.CHECK)
        ? RegisterKey.parse(named).uninames()
        : List.of(named);
  }
}

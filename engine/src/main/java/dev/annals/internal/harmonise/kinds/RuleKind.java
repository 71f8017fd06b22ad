package dev.annals.internal.harmonise.kinds;

import static dev.annals.internal.base.message.MarkedText.quoted;
import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.derive.ExpressionRenamer;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.RegisterKey;
import dev.annals.internal.sql.dictionary.RowRule;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.internal.sql.dictionary.VariableRenames;
import dev.annals.internal.sql.views.DerivationTrial;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Describes the rules for rows as a kind of choice. They are checked as derivations are. */
final class RuleKind extends CheckKind<RowRule> {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_ .-]*");

  RuleKind() {
    super(RowRule.class, "rules");
  }

  @Override
  public List<ChoiceColumn<RowRule>> columns() {
    return List.of(
        ChoiceColumn.of("name", RowRule::name), ChoiceColumn.of("expression", RowRule::expression));
  }

  @Override
  public RowRule read(ChoiceRow row) {
    return new RowRule(row.required("name"), row.text("expression"));
  }

  @Override
  MarkedText describe(RowRule rule) {
    return MarkedText.of("rule ", rule.name(), ": ", value(rule.expression()));
  }

  @Override
  public String place(RowRule rule, ChoicePlaces places) {
    return places.place(this, rule).map(place -> place + ", ").orElse("the rule ") + rule.name();
  }

  @Override
  public void check(List<RowRule> rules, ChoicePlaces places, MistakeList mistakes) {
    Set<String> taken = new HashSet<>();
    for (RowRule rule : rules) {
      if (!NAME.matcher(rule.name()).matches()) {
        mistakes.add(
            places.place(this, rule).orElse(table()),
            quoted(rule.name()),
            " is no name for a rule. Use letters, digits, - and _");
      } else if (rule.isNamed(RegisterKey.CHECK) || rule.isNamed(VariableLink.CHECK)) {
        mistakes.add(place(rule, places), "that is the name of another kind of check");
      } else if (!taken.add(fold(rule.name()))) {
        mistakes.add(place(rule, places), "another rule has that name");
      }
    }
  }

  /** Writes the new names of variables into the rules that the edit did not itself write. */
  @Override
  public List<RowRule> adapted(EditTrial edit, VariableRenames renames) {
    List<RowRule> old = edit.before().choices().all(type());
    List<RowRule> rules = new ArrayList<>();
    for (RowRule rule : edit.after().choices().all(type())) {
      try (ExpressionSandbox parser = edit.probe().sandbox()) {
        String renamed = ExpressionRenamer.rename(rule.expression(), renames::nameOf, parser);
        rules.add(old.contains(rule) ? new RowRule(rule.name(), renamed) : rule);
      }
    }
    return rules;
  }

  @Override
  public void checkOnData(EditTrial edit, MistakeList mistakes) {
    for (RowRule rule : edit.after().choices().all(type())) {
      boolean isOld = edit.before().choices().all(type()).contains(rule);
      fault(rule, edit.after(), edit.probe())
          .filter(cause -> !isOld || fault(rule, edit.before(), edit.probe()).isEmpty())
          .ifPresent(
              cause ->
                  mistakes.add(
                      place(rule, edit.places()),
                      isOld ? "the edit would break it: " : "",
                      value(cause)));
    }
  }

  @Override
  boolean areRivals(RowRule one, RowRule other) {
    return one.isNamed(other.name());
  }

  private static Optional<String> fault(RowRule rule, RegisterDictionary in, DataProbe probe) {
    RegisterDictionary derived = RowRule.derivedIn(in, List.of(rule), probe::sandbox);
    return rule.faultIn(derived)
        .or(
            () ->
                DerivationTrial.of(derived, probe)
                    .filter(fault -> fault.assignment().equals(rule.assignment()))
                    .map(AssignmentFault::cause));
  }
}

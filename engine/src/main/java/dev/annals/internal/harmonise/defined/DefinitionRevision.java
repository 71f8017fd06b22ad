package dev.annals.internal.harmonise.defined;

import static dev.annals.internal.base.message.UserNotice.change;
import static dev.annals.internal.base.message.UserNotice.failure;

import dev.annals.internal.base.io.RegisterNames;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.defined.TableColumn;
import dev.annals.internal.sql.defined.TableDefinition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks a change of a store's definitions, and lists what it does. */
public final class DefinitionRevision {
  private DefinitionRevision() {}

  /** Refuses a new definition that does not work, and a change that breaks another. */
  public static void check(ResolvedTables before, ResolvedTables after, SummaryBuilder summary) {
    Set<String> names = new HashSet<>();
    for (TableDefinition one : after.definitions()) {
      if (!RegisterNames.isValid(one.name()) || !names.add(one.name())) {
        throw refusal(
            one.name(), "its name must be one that a register could have, such as cohort");
      }
    }
    List<String> changed =
        after.definitions().stream()
            .filter(one -> !before.definitions().contains(one))
            .map(TableDefinition::name)
            .toList();
    for (String name : changed) {
      String fault = after.faults().get(name);
      if (fault != null) {
        throw refusal(name, fault);
      }
    }
    after.refuseIfBroken(before, changed);
    List<String> former = before.definitions().stream().map(TableDefinition::name).toList();
    former.stream()
        .filter(name -> !names.contains(name))
        .forEach(name -> summary.tell(change("table-removed", "removed").about(name)));
    for (String name : changed) {
      List<String> columns = after.require(name).columns().stream().map(TableColumn::name).toList();
      String verb = former.contains(name) ? "defined anew" : "defined";
      summary.tell(
          change("table-defined", verb, ", with the ", MarkedText.value(Phrases.columns(columns)))
              .about(name));
    }
  }

  private static NoticeException refusal(String name, String cause) {
    return new NoticeException(
        failure("unusable-definition", name + " cannot be defined: ", MarkedText.value(cause)));
  }
}

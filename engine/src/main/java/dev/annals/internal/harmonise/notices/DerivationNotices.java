package dev.annals.internal.harmonise.notices;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.tables.BuildSnapshot;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.DerivationProgram;
import dev.annals.internal.sql.derive.DerivationStep;
import dev.annals.internal.sql.derive.ExpressionTrait;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.List;

/** Warns of what new derivations do, and of those that the data has broken. */
record DerivationNotices(DictionaryRevision revision, BuildSnapshot built, SummaryBuilder report) {
  void tell() {
    RegisterDictionary after = revision.after();
    DerivationProgram program = after.derived().program();
    for (AssignmentFault fault : program.faults()) {
      warn(
          "the derivation "
              + fault.assignment().name()
              + " is left out until it is mended or removed: "
              + fault.cause());
    }
    List<DerivationStep> added = program.steps().stream().filter(this::isNew).toList();
    for (ExpressionTrait trait : ExpressionTrait.values()) {
      List<String> names =
          added.stream()
              .filter(step -> step.traits().contains(trait))
              .map(DerivationStep::name)
              .distinct()
              .toList();
      if (!names.isEmpty()) {
        warn(Phrases.some(names) + ": " + meaning(trait, names.get(0)));
      }
    }
    after.derived().columns().forEach(this::tellOfHiding);
    for (DerivationStep step : program.steps()) {
      if (!step.assignment().isTemporary() && !isNew(step)) {
        tellOfEarlierUse(step, added);
      }
    }
  }

  private boolean isNew(DerivationStep step) {
    return !revision.before().choices().derivations().contains(step.assignment());
  }

  private static String meaning(ExpressionTrait trait, String name) {
    return switch (trait) {
      case WINDOW ->
          "a window looks at other rows, so every query of the register now works it out, and a"
              + " filter on year reads every year's file unless each window has year in its"
              + " PARTITION BY";
      case CLOCK -> "the value depends on when the query runs. A fixed date gives one that stays";
      case RANDOM ->
          "a random value is drawn again at each query. For one that stays, use a hash of a key,"
              + " with your identifier for KEY: ('0x' || left(md5(concat(KEY, "
              + SqlFragments.render(inline(name))
              + ")), 8))::bigint / 2 ** 32";
    };
  }

  private void tellOfHiding(CheckedProgram.Column column) {
    boolean isNew = !revision.before().choices().derivations().contains(column.assignment());
    boolean arrived = !built.classes().isEmpty() && !built.classes().containsKey(column.name());
    if ((isNew || arrived) && revision.after().variable(column.name()).isPresent()) {
      warn(
          "the derivation "
              + column.assignment().name()
              + " takes the place of the variable "
              + column.name()
              + ", which stays as it is in the schema parts");
    }
  }

  private void tellOfEarlierUse(DerivationStep old, List<DerivationStep> added) {
    if (added.stream().anyMatch(step -> step.assignment().assigns(old.name()))) {
      List<String> users =
          revision.after().derived().program().usersOf(old).stream()
              .filter(user -> !isNew(user) && !user.assignment().assigns(old.name()))
              .map(DerivationStep::name)
              .toList();
      if (!users.isEmpty()) {
        warn(
            "the earlier "
                + old.assignment()
                + " stays in use for "
                + Phrases.some(users)
                + ". Derive that again to use the new one");
      }
    }
  }

  private void warn(String text) {
    report.warn(revision.after().register() + ": " + text);
  }
}

package dev.annals.internal.harmonise.notices;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.harmonise.checks.Revision;
import dev.annals.internal.harmonise.tables.Built;
import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.derive.Derived;
import dev.annals.internal.sql.derive.Fault;
import dev.annals.internal.sql.derive.Program;
import dev.annals.internal.sql.derive.Step;
import dev.annals.internal.sql.derive.Trait;
import dev.annals.internal.sql.dictionary.Dictionary;
import java.util.List;

/** Warns of what new derivations do, and of those that the data has broken. */
record DerivationNews(Revision revision, Built built, Report report) {
  void tell() {
    Dictionary after = revision.after();
    Program program = after.derived().program();
    for (Fault fault : program.faults()) {
      warn(
          "the derivation "
              + fault.assignment().name()
              + " is left out until it is mended or removed: "
              + fault.cause());
    }
    List<Step> added = program.steps().stream().filter(this::isNew).toList();
    for (Trait trait : Trait.values()) {
      List<String> names =
          added.stream()
              .filter(step -> step.traits().contains(trait))
              .map(Step::name)
              .distinct()
              .toList();
      if (!names.isEmpty()) {
        warn(Words.some(names) + ": " + meaning(trait, names.get(0)));
      }
    }
    after.derived().columns().forEach(this::tellOfHiding);
    for (Step step : program.steps()) {
      if (!step.assignment().isTemporary() && !isNew(step)) {
        tellOfEarlierUse(step, added);
      }
    }
  }

  private boolean isNew(Step step) {
    return !revision.before().choices().derivations().contains(step.assignment());
  }

  private static String meaning(Trait trait, String name) {
    return switch (trait) {
      case WINDOW ->
          "a window looks at other rows, so every query of the register now works it out, and a"
              + " filter on year reads every year's file unless each window has year in its"
              + " PARTITION BY";
      case CLOCK -> "the value depends on when the query runs. A fixed date gives one that stays";
      case RANDOM ->
          "a random value is drawn again at each query. For one that stays, use a hash of a key,"
              + " with your identifier for KEY: ('0x' || left(md5(concat(KEY, "
              + Sql.render(inline(name))
              + ")), 8))::bigint / 2 ** 32";
    };
  }

  private void tellOfHiding(Derived.Column column) {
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

  private void tellOfEarlierUse(Step old, List<Step> added) {
    if (added.stream().anyMatch(step -> step.assignment().assigns(old.name()))) {
      List<String> users =
          revision.after().derived().program().usersOf(old).stream()
              .filter(user -> !isNew(user) && !user.assignment().assigns(old.name()))
              .map(Step::name)
              .toList();
      if (!users.isEmpty()) {
        warn(
            "the earlier "
                + old.assignment()
                + " stays in use for "
                + Words.some(users)
                + ". Derive that again to use the new one");
      }
    }
  }

  private void warn(String text) {
    report.warn(revision.after().register() + ": " + text);
  }
}

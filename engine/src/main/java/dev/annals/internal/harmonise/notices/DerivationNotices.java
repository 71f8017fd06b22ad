package dev.annals.internal.harmonise.notices;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.warning;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.tables.BuildSnapshot;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.DerivationStep;
import dev.annals.internal.sql.derive.ExpressionTrait;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Warns of what new derivations do, and of those that the data has broken. */
record DerivationNotices(DictionaryRevision revision, BuildSnapshot built, SummaryBuilder summary) {
  void tell() {
    CheckedProgram derived = revision.after().derived();
    for (AssignmentFault fault : derived.program().faults()) {
      warn(
          "derivation-left-out",
          named(fault.assignment()) + " is left out until it is mended or removed: ",
          value(fault.cause()));
    }
    revision.failingOnData().ifPresent(this::tellOfFailure);
    List<DerivationStep> steps = derived.program().steps();
    List<DerivationStep> added = steps.stream().filter(step -> isNew(step.assignment())).toList();
    Stream.of(ExpressionTrait.values()).forEach(trait -> tellOfTrait(trait, added));
    derived.columns().forEach(this::tellOfHiding);
    for (DerivationStep step : steps) {
      Assignment old = step.assignment();
      if (!old.isTemporary()
          && !isNew(old)
          && added.stream().anyMatch(later -> later.assignment().assigns(old.name()))) {
        tellOfEarlierUse(step);
      }
    }
  }

  private void tellOfFailure(AssignmentFault fault) {
    warn(
        "derivation-fails-on-data",
        named(fault.assignment())
            + " fails on the data, and so does any query that uses it. Derive it again, with"
            + " try_cast for a cast, or remove it: ",
        value(fault.cause()));
  }

  private void tellOfTrait(ExpressionTrait trait, List<DerivationStep> added) {
    List<String> names =
        added.stream()
            .filter(step -> step.traits().contains(trait))
            .map(DerivationStep::name)
            .distinct()
            .toList();
    if (!names.isEmpty()) {
      warn(
          "derivation-uses-" + trait.name().toLowerCase(Locale.ROOT),
          Phrases.some(names) + ": " + meaning(trait, names.get(0)));
    }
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
    boolean arrived = !built.classes().isEmpty() && !built.classes().containsKey(column.name());
    if ((isNew(column.assignment()) || arrived)
        && revision.after().variable(column.name()).isPresent()) {
      warn(
          "derivation-hides-variable",
          named(column.assignment()) + " takes the place of the variable " + column.name(),
          ", which stays as it is in the schema parts");
    }
  }

  private void tellOfEarlierUse(DerivationStep old) {
    List<String> users =
        revision.after().derived().program().usersOf(old).stream()
            .filter(user -> !isNew(user.assignment()) && !user.assignment().assigns(old.name()))
            .map(DerivationStep::name)
            .toList();
    if (!users.isEmpty()) {
      warn(
          "earlier-derivation-in-use",
          "the earlier " + old.assignment().name() + " := ",
          value(old.assignment().expression()),
          " stays in use for " + Phrases.some(users) + ". Derive that again to use the new one");
    }
  }

  private boolean isNew(Assignment assignment) {
    return !revision.before().choices().derivations().contains(assignment);
  }

  private static String named(Assignment assignment) {
    return "the derivation " + assignment.name();
  }

  private void warn(String kind, Object... pieces) {
    summary.tell(warning(kind, pieces).about(revision.after().register()));
  }
}

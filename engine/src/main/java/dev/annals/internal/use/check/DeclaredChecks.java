package dev.annals.internal.use.check;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.failure;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSandbox;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterKey;
import dev.annals.internal.sql.dictionary.RowRule;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.internal.use.check.compare.FindingText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs a table's key, links and rules, and gives a finding for each year or period that fails. */
final class DeclaredChecks {
  private final CheckedTable table;
  private final Map<CheckedTable.Portion, KeptFigures> kept;
  private final FailureCounter counter;
  private final List<DataFinding> found = new ArrayList<>();

  DeclaredChecks(
      CheckedTable table, Map<CheckedTable.Portion, KeptFigures> kept, FailureCounter counter) {
    this.table = table;
    this.kept = kept;
    this.counter = counter;
  }

  List<DataFinding> findings(Function<String, CheckedTable> tables) {
    Choices choices = table.choices();
    for (RegisterKey key : choices.all(RegisterKey.class)) {
      run(new DataFinding.Subject(RegisterKey.CHECK, key.text(), ""), about -> key(about, key));
    }
    for (VariableLink link : choices.all(VariableLink.class)) {
      run(
          new DataFinding.Subject(VariableLink.CHECK, link.uniname(), link.toRegister()),
          about -> link(about, link, LinkSides.of(link, table, tables)));
    }
    for (RowRule rule : choices.all(RowRule.class)) {
      run(new DataFinding.Subject(rule.name(), "", "rule"), about -> rule(about, rule));
    }
    return found;
  }

  /** A check that cannot be run has failed, and does not stop the others. */
  private void run(DataFinding.Subject about, Consumer<DataFinding.Subject> check) {
    try {
      check.accept(about);
    } catch (AnnalsException e) {
      MarkedText cause =
          e instanceof NoticeException known
              ? known.notice().marked()
              : value(
                  e instanceof DatabaseException failed
                      ? DuckDbSandbox.cause(failed)
                      : String.valueOf(e.getMessage()));
      found.add(DataFinding.unchecked(table.name(), about, cause));
    }
  }

  private void key(DataFinding.Subject about, RegisterKey key) {
    List<String> names = key.uninames().stream().map(n -> LinkSides.columnOf(table, n)).toList();
    for (CheckedTable.Portion portion : kept.keySet()) {
      String definition = names.stream().map(portion::definition).collect(joining("\n", "key", ""));
      tell(
          about,
          portion,
          counted(portion, definition, () -> counter.ofKey(table, portion, names)),
          DeclaredChecks::keyText);
    }
  }

  private static FindingText keyText(KeptFigures.FailedRows failed) {
    FindingText repeated =
        FindingText.of(
            values(failed),
            new FindingText.CountedWord(failed.values(), " occurs", " occur"),
            " more than once, in ",
            FindingText.rows(failed.rows()));
    return FindingText.of(
        failed.rows() > 0 ? repeated : "",
        failed.rows() > 0 && failed.missing() > 0 ? "; " : "",
        failed.missing() > 0
            ? FindingText.of("it is missing in ", FindingText.rows(failed.missing()))
            : "");
  }

  private void link(DataFinding.Subject about, VariableLink link, LinkSides sides) {
    String name = LinkSides.columnOf(table, link.uniname());
    Set<String> against = sides.targetDigests();
    Function<CheckedTable.Portion, String> digest =
        portion ->
            KeptFigures.digest(
                "link" + portion.definition(name) + link.target() + sides.comparison());
    Map<CheckedTable.Portion, Map<String, KeptFigures.FailedRows>> counts = new HashMap<>();
    kept.forEach(
        (portion, figures) ->
            figures
                .failures(digest.apply(portion))
                // Values that were all found are still found once the target has gained a year.
                .filter(
                    old ->
                        old.periods().isEmpty()
                            ? against.containsAll(old.against())
                            : against.equals(old.against()))
                .ifPresent(old -> counts.put(portion, old.periods())));
    List<CheckedTable.Portion> stale =
        kept.keySet().stream().filter(p -> !counts.containsKey(p)).toList();
    Iterator<Map<String, KeptFigures.FailedRows>> fresh =
        counter.ofLink(stale, name, sides).iterator();
    stale.forEach(portion -> counts.put(portion, fresh.next()));
    kept.forEach(
        (portion, figures) -> {
          Map<String, KeptFigures.FailedRows> own = requireNonNull(counts.get(portion));
          figures.keep(digest.apply(portion), new KeptFigures.Failures(against, own));
          tell(
              about,
              portion,
              own,
              failed ->
                  FindingText.of(
                      values(failed),
                      new FindingText.CountedWord(failed.values(), " is", " are"),
                      " not in " + link.target() + ", in ",
                      FindingText.rows(failed.rows())));
        });
  }

  private void rule(DataFinding.Subject about, RowRule rule) {
    Optional<String> fault = table.faultOf(rule);
    if (fault.isPresent()) {
      throw new NoticeException(failure("faulty-rule", value(fault.get())));
    }
    for (CheckedTable.Portion portion : kept.keySet()) {
      String definition = "rule" + portion.definition(rule.assignment().name());
      tell(
          about,
          portion,
          counted(portion, definition, () -> counter.ofRule(portion, rule)),
          failed ->
              FindingText.of(
                  value(rule.expression()), " is false in ", FindingText.rows(failed.rows())));
    }
  }

  private Map<String, KeptFigures.FailedRows> counted(
      CheckedTable.Portion portion,
      String definition,
      Supplier<Map<String, KeptFigures.FailedRows>> count) {
    KeptFigures figures = requireNonNull(kept.get(portion));
    String digest = KeptFigures.digest(definition);
    KeptFigures.Failures failures =
        figures.failures(digest).orElseGet(() -> new KeptFigures.Failures(Set.of(), count.get()));
    figures.keep(digest, failures);
    return failures.periods();
  }

  private void tell(
      DataFinding.Subject about,
      CheckedTable.Portion portion,
      Map<String, KeptFigures.FailedRows> counts,
      Function<KeptFigures.FailedRows, FindingText> text) {
    counts.forEach(
        (period, failed) ->
            found.add(
                DataFinding.failed(
                    table.name(),
                    about,
                    new DataFinding.Moment(portion.year(), period.isEmpty() ? null : period),
                    failed.rows() + failed.missing(),
                    FindingText.of(
                        text.apply(failed),
                        " of ",
                        new FindingText.RowCount(portion.periods().getOrDefault(period, 0L))))));
  }

  private static FindingText values(KeptFigures.FailedRows failed) {
    return FindingText.of(
        new FindingText.RowCount(failed.values()),
        new FindingText.CountedWord(failed.values(), " value", " values"));
  }
}

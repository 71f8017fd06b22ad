package dev.annals.internal.run;

import dev.annals.Annals;
import dev.annals.AnnalsException;
import dev.annals.DictionaryEditor;
import dev.annals.SqlDialect;
import dev.annals.Summary;
import dev.annals.internal.base.duckdb.Databases;
import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.io.Output;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.harmonise.checks.Edit;
import dev.annals.internal.harmonise.checks.Revision;
import dev.annals.internal.harmonise.checks.Written;
import dev.annals.internal.harmonise.edits.Derivations;
import dev.annals.internal.harmonise.edits.Edits;
import dev.annals.internal.harmonise.edits.OwnEdit;
import dev.annals.internal.harmonise.notices.News;
import dev.annals.internal.harmonise.suggest.Suggestions;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.Recorded;
import dev.annals.internal.harmonise.workbook.WorkbookExport;
import dev.annals.internal.harmonise.workbook.WorkbookImport;
import dev.annals.internal.source.formats.Formats;
import dev.annals.internal.sql.derive.Derived;
import dev.annals.internal.sql.derive.Program;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Evidence;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.views.RegisterViews;
import dev.annals.internal.store.files.Inventory;
import dev.annals.internal.store.files.Measurements;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.query.Definition;
import dev.annals.stages.StagePlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The dictionary of one register of a store. Each call looks at the store afresh. */
public final class Editor implements DictionaryEditor {
  private record Result(
      List<String> lines, List<String> warnings, long invalidCellsBefore, long invalidCells)
      implements Changes {}

  /** Something to do with the register's parts and dictionary, in a database in memory. */
  @FunctionalInterface
  private interface Look<T> {
    T at(Session session, List<Part> parts, Recorded recorded, Evidence evidence);
  }

  private final Path store;
  private final StoreLayout layout;
  private final String register;
  private final boolean dryRun;

  private Editor(Path store, String register, boolean dryRun) {
    this.store = store;
    this.layout = StoreLayout.at(store);
    this.register = Amend.register(layout, register);
    this.dryRun = dryRun;
  }

  public static DictionaryEditor of(Path store, String register) {
    return new Editor(store, register, false);
  }

  @Override
  public DictionaryEditor dryRun() {
    return new Editor(store, register, true);
  }

  @Override
  public void exportWorkbook(Path workbook, boolean overwrite) {
    if (!Formats.extension(workbook).equals(".xlsx")) {
      throw new AnnalsException(workbook + ": the name of a workbook ends in .xlsx");
    }
    Output output = new Output(workbook, overwrite);
    withDictionary(
        (session, dictionary) ->
            output.write(
                draft ->
                    WorkbookExport.write(
                        dictionary, Suggestions.of(dictionary, session, store), draft)));
  }

  @Override
  public Changes importWorkbook(Path workbook) {
    WorkbookImport edit = WorkbookImport.read(workbook);
    return apply(new OwnEdit(register, edit::apply, edit::place, edit::place));
  }

  @Override
  public Changes merge(String keep, List<String> others) {
    return apply((current, report) -> Edits.merge(current, keep, others));
  }

  @Override
  public Changes set(String uniname, @Nullable String uniclass, @Nullable String newName) {
    return apply((current, report) -> Edits.set(current, uniname, uniclass, newName));
  }

  @Override
  public Changes sort() {
    return apply((current, report) -> Edits.sort(current));
  }

  @Override
  public Changes derive(List<String> assignments) {
    return apply(deriving(assignments));
  }

  @Override
  public Changes removeDerived(List<String> names) {
    return apply((current, report) -> Derivations.remove(current, names));
  }

  @Override
  public StagePlan explain(List<String> assignments) {
    Edit edit = deriving(assignments);
    return look(
        (session, parts, recorded, evidence) -> {
          Dictionary current =
              Revision.of(register, parts, recorded, null, evidence, new Report()).after();
          Program program =
              current
                  .check(edit.apply(current, new Report()).derivations(), evidence::sandbox)
                  .program();
          // A chain that is too long to store can still be looked at.
          return program.faults().isEmpty() && program.stages().size() > Derived.MAX_STAGES
              ? RegisterViews.plan(current, program)
              : RegisterViews.plan(
                  Revision.of(register, parts, recorded, edit, evidence, new Report()).after());
        });
  }

  @Override
  public String sql(SqlDialect dialect, @Nullable String root) {
    Annals.openStore(store).close();
    return look(
        (session, parts, recorded, evidence) ->
            Definition.of(
                Revision.of(register, parts, recorded, null, evidence, new Report()).after(),
                dialect,
                layout.root(),
                root,
                evidence));
  }

  @Override
  public List<Suggestion> suggest() {
    List<Suggestion> suggestions = new ArrayList<>();
    withDictionary(
        (session, dictionary) -> suggestions.addAll(Suggestions.of(dictionary, session, store)));
    return suggestions;
  }

  private OwnEdit deriving(List<String> assignments) {
    Written written = Written.ofLines(assignments);
    return new OwnEdit(
        register,
        (current, report) -> Derivations.add(current, written.assignments()),
        uniname -> uniname,
        written::place);
  }

  private Changes apply(BiFunction<Dictionary, Report, Choices> change) {
    return apply(new OwnEdit(register, change, uniname -> uniname, new Written()::place));
  }

  private Changes apply(OwnEdit edit) {
    Summary summary = dryRun ? preview(edit) : Amend.edit(layout, register, edit);
    long invalid =
        summary.registers().stream()
            .filter(one -> one.name().equals(register))
            .mapToLong(Summary.RegisterResult::invalidCells)
            .sum();
    return new Result(summary.changes(), summary.warnings(), edit.invalidBefore(), invalid);
  }

  private Summary preview(Edit edit) {
    return look(
        (session, parts, recorded, evidence) -> {
          Report report = new Report();
          News.tell(
              Revision.of(register, parts, recorded, edit, evidence, report),
              recorded.built(),
              report);
          return report;
        });
  }

  private void withDictionary(BiConsumer<Session, Dictionary> use) {
    Annals.openStore(store).close();
    look(
        (session, parts, recorded, evidence) -> {
          use.accept(session, Dictionary.of(register, parts, recorded.choices(), evidence));
          return true;
        });
  }

  private <T> T look(Look<T> look) {
    Recorded recorded = DictionaryReader.copy(layout, register);
    try (Session session = Databases.inMemory(layout.spill())) {
      return look.at(
          session,
          recorded.partsOf(register, Inventory.published(layout, register)),
          recorded,
          new Measurements(session, recorded.measurements()));
    } catch (IOException e) {
      throw Words.about(store, e);
    }
  }
}

package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.DictionaryEditor;
import dev.annals.Notice;
import dev.annals.SqlDialect;
import dev.annals.Summary;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.OutputFile;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.checks.WrittenAssignments;
import dev.annals.internal.harmonise.edits.DerivationEdits;
import dev.annals.internal.harmonise.edits.SingleRegisterEdit;
import dev.annals.internal.harmonise.edits.VariableEdits;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.harmonise.notices.DictionaryNotices;
import dev.annals.internal.harmonise.suggest.DictionarySuggestions;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.harmonise.workbook.WorkbookExport;
import dev.annals.internal.harmonise.workbook.WorkbookImport;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.DerivationProgram;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.views.RegisterViews;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.query.DefinitionScript;
import dev.annals.stages.StagePlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The dictionary of one register of a store. Each call looks at the store afresh. */
public final class StoreDictionaryEditor implements DictionaryEditor {
  private record Result(
      List<String> lines,
      List<String> warnings,
      List<Notice> notices,
      long invalidCellsBefore,
      long invalidCells)
      implements Changes {}

  /** Something to do with the register's parts and dictionary, in a database in memory. */
  @FunctionalInterface
  private interface Look<T> {
    T at(DuckDbSession session, List<Part> parts, StoredDictionary recorded, DataProbe evidence);
  }

  private final Path store;
  private final StoreLayout layout;
  private final String register;
  private final boolean dryRun;

  private StoreDictionaryEditor(Path store, String register, boolean dryRun) {
    this.store = store;
    this.layout = StoreLayout.at(store);
    this.register = layout.registerNamed(register);
    this.dryRun = dryRun;
  }

  public static DictionaryEditor of(Path store, String register) {
    return new StoreDictionaryEditor(store, register, false);
  }

  @Override
  public DictionaryEditor dryRun() {
    return new StoreDictionaryEditor(store, register, true);
  }

  @Override
  public void exportWorkbook(Path workbook, boolean overwrite) {
    if (!FormatRegistry.extension(workbook).equals(".xlsx")) {
      throw new AnnalsException(workbook + ": the name of a workbook ends in .xlsx");
    }
    OutputFile output = new OutputFile(workbook, overwrite);
    withDictionary(
        (session, dictionary) ->
            output.write(
                draft ->
                    WorkbookExport.write(
                        dictionary, DictionarySuggestions.of(dictionary, session, store), draft)));
  }

  @Override
  public Changes importWorkbook(Path workbook) {
    WorkbookImport edit = WorkbookImport.read(workbook);
    return apply(new SingleRegisterEdit(register, edit::apply, edit));
  }

  @Override
  public Changes merge(String keep, List<String> others) {
    return apply((current, report) -> VariableEdits.merge(current, keep, others));
  }

  @Override
  public Changes set(String uniname, @Nullable String uniclass, @Nullable String newName) {
    return apply((current, report) -> VariableEdits.set(current, uniname, uniclass, newName));
  }

  @Override
  public Changes sort() {
    return apply((current, report) -> VariableEdits.sort(current));
  }

  @Override
  public Changes derive(List<String> assignments) {
    return apply(deriving(assignments));
  }

  @Override
  public Changes removeDerived(List<String> names) {
    return apply((current, report) -> DerivationEdits.remove(current, names));
  }

  @Override
  public StagePlan explain(List<String> assignments) {
    DictionaryEdit edit = deriving(assignments);
    return look(
        (session, parts, recorded, evidence) -> {
          RegisterDictionary current =
              DictionaryRevision.of(register, parts, recorded, null, evidence, new SummaryBuilder())
                  .after();
          DerivationProgram program =
              current
                  .check(edit.apply(current, new SummaryBuilder()).derivations(), evidence::sandbox)
                  .program();
          // A chain that is too long to store can still be looked at.
          return program.faults().isEmpty() && program.stages().size() > CheckedProgram.MAX_STAGES
              ? RegisterViews.plan(current, program)
              : RegisterViews.plan(
                  DictionaryRevision.of(
                          register, parts, recorded, edit, evidence, new SummaryBuilder())
                      .after());
        });
  }

  @Override
  public String sql(SqlDialect dialect, @Nullable String root) {
    StoreOpener.open(store).close();
    return look(
        (session, parts, recorded, evidence) ->
            DefinitionScript.of(
                DictionaryRevision.of(
                        register, parts, recorded, null, evidence, new SummaryBuilder())
                    .after(),
                dialect,
                layout.root(),
                root,
                evidence));
  }

  @Override
  public List<Suggestion> suggest() {
    List<Suggestion> suggestions = new ArrayList<>();
    withDictionary(
        (session, dictionary) ->
            suggestions.addAll(DictionarySuggestions.of(dictionary, session, store)));
    return suggestions;
  }

  private SingleRegisterEdit deriving(List<String> assignments) {
    WrittenAssignments written = WrittenAssignments.ofLines(assignments);
    return new SingleRegisterEdit(
        register,
        (current, report) -> DerivationEdits.add(current, written.assignments()),
        written);
  }

  private Changes apply(BiFunction<RegisterDictionary, SummaryBuilder, Choices> change) {
    return apply(new SingleRegisterEdit(register, change, ChoicePlaces.UNKNOWN));
  }

  private Changes apply(SingleRegisterEdit edit) {
    Summary summary = dryRun ? preview(edit) : RegisterEdits.edit(layout, register, edit);
    long invalid =
        summary.registers().stream()
            .filter(one -> one.name().equals(register))
            .mapToLong(Summary.RegisterResult::invalidCells)
            .sum();
    return new Result(
        summary.changes(), summary.warnings(), summary.notices(), edit.invalidBefore(), invalid);
  }

  private Summary preview(DictionaryEdit edit) {
    return look(
        (session, parts, recorded, evidence) -> {
          SummaryBuilder report = new SummaryBuilder();
          DictionaryNotices.tell(
              DictionaryRevision.of(register, parts, recorded, edit, evidence, report),
              recorded.built(),
              report);
          return report;
        });
  }

  private void withDictionary(BiConsumer<DuckDbSession, RegisterDictionary> use) {
    StoreOpener.open(store).close();
    look(
        (session, parts, recorded, evidence) -> {
          use.accept(session, RegisterDictionary.of(register, parts, recorded.choices(), evidence));
          return true;
        });
  }

  private <T> T look(Look<T> look) {
    StoredDictionary recorded = DictionaryReader.copy(layout, register);
    try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
      return look.at(
          session,
          recorded.partsOf(register, PartInventory.published(layout, register)),
          recorded,
          new ScanningProbe(session, recorded.measurements()));
    } catch (IOException e) {
      throw Phrases.about(store, e);
    }
  }
}

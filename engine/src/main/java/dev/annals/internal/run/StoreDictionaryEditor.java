package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.DictionaryEditor;
import dev.annals.Finding;
import dev.annals.LookupSource;
import dev.annals.Notice;
import dev.annals.SqlDialect;
import dev.annals.Summary;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.OutputFile;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.checks.UndoEdit;
import dev.annals.internal.harmonise.checks.WrittenAssignments;
import dev.annals.internal.harmonise.edits.CheckEdits;
import dev.annals.internal.harmonise.edits.CodeAlignment;
import dev.annals.internal.harmonise.edits.ColumnMapping;
import dev.annals.internal.harmonise.edits.DerivationEdits;
import dev.annals.internal.harmonise.edits.LookupEdits;
import dev.annals.internal.harmonise.edits.RecodeEdits;
import dev.annals.internal.harmonise.edits.SingleRegisterEdit;
import dev.annals.internal.harmonise.edits.VariableEdits;
import dev.annals.internal.harmonise.edits.VariablePatterns;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.harmonise.notices.DictionaryNotices;
import dev.annals.internal.harmonise.suggest.DictionarySuggestions;
import dev.annals.internal.harmonise.suggest.MeaningWarnings;
import dev.annals.internal.harmonise.suggest.SuggestionEdits;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.EditHistory;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.harmonise.workbook.WorkbookExport;
import dev.annals.internal.harmonise.workbook.WorkbookImport;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.DerivationProgram;
import dev.annals.internal.sql.dictionary.AcceptedFinding;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Lookup;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.sql.views.RegisterViews;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.check.DataFinding;
import dev.annals.internal.use.query.DefinitionScript;
import dev.annals.stages.StagePlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongSupplier;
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

  /** The register as the store has it, to try things on in a database in memory. */
  private record RegisterTrial(
      String register,
      DuckDbSession session,
      List<Part> parts,
      StoredDictionary recorded,
      DataProbe probe) {
    RegisterDictionary current() {
      return RegisterDictionary.of(register, parts, recorded.choices(), probe);
    }

    DictionaryRevision revise(@Nullable DictionaryEdit edit, SummaryBuilder summary) {
      return DictionaryRevision.of(register, parts, recorded, edit, probe, summary);
    }

    /**
     * Checks the edits that wait in the tables and this one, and returns the dictionary after them.
     */
    RegisterDictionary after(@Nullable DictionaryEdit edit) {
      return revise(edit, new SummaryBuilder()).after();
    }
  }

  private final Path store;
  private final StoreLayout layout;
  private final String register;
  private final boolean dryRun;

  private StoreDictionaryEditor(Path store, String register, boolean dryRun) {
    this.store = store;
    this.layout = StoreLayout.at(store);
    this.register = DefinitionGuard.registerNamed(layout, register);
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
    StoreOpener.open(store).close();
    withTrial(
        trial -> {
          RegisterDictionary dictionary = trial.current();
          output.write(
              draft ->
                  WorkbookExport.write(
                      dictionary,
                      DictionarySuggestions.of(dictionary, trial.session(), store),
                      draft));
          return workbook;
        });
  }

  @Override
  public Changes importWorkbook(Path workbook) {
    WorkbookImport edit = WorkbookImport.read(workbook);
    LinkTargets targets = new LinkTargets(layout);
    return apply(
        new SingleRegisterEdit(
            register,
            (current, probe, summary) ->
                targets.resolve(current, edit.apply(current, probe, summary)),
            edit));
  }

  @Override
  public Changes merge(String keep, List<String> others) {
    return applySampling(
        (current, session, summary) ->
            SuggestionEdits.settle(
                current, VariableEdits.merge(current, keep, others), keep, List.of(), session));
  }

  @Override
  public Changes set(String uniname, @Nullable String uniclass, @Nullable String newName) {
    return set(uniname, uniclass, newName, null);
  }

  @Override
  public Changes set(
      String uniname, @Nullable String uniclass, @Nullable String newName, @Nullable String label) {
    VariableEdits.Settings settings = new VariableEdits.Settings(uniclass, newName, label);
    return apply((current, summary) -> VariableEdits.set(current, uniname, settings));
  }

  @Override
  public Changes map(String uniname, List<String> columns) {
    return applySampling(
        (current, session, summary) ->
            SuggestionEdits.settle(
                current,
                ColumnMapping.map(current, uniname, columns, summary),
                uniname,
                ColumnMapping.places(current, columns, new MistakeList()),
                session));
  }

  @Override
  public Changes recode(List<String> variables, String years, Map<String, String> recodes) {
    return apply(
        (current, report) -> {
          Choices after =
              RecodeEdits.recode(
                  current, VariablePatterns.select(current, variables), years, recodes);
          RecodeEdits.warnOfChains(current, after, report);
          return after;
        });
  }

  @Override
  public Changes missing(List<String> variables, List<String> labels) {
    return apply(
        (current, report) ->
            RecodeEdits.missing(
                current, VariablePatterns.select(current, variables), labels, report));
  }

  @Override
  public Changes align(List<String> variables) {
    return apply(
        new SingleRegisterEdit(
            register,
            (current, probe, report) ->
                CodeAlignment.align(
                    current, VariablePatterns.select(current, variables), probe, report)));
  }

  @Override
  public Changes lookup(String uniname, String years, LookupSource table, String newVariable) {
    if (newVariable.isBlank()) {
      throw new IllegalArgumentException("name the new variable, or call lookupLabels");
    }
    return addLookup(uniname, years, table, newVariable.strip());
  }

  @Override
  public Changes lookupLabels(String uniname, String years, LookupSource table) {
    return addLookup(uniname, years, table, "");
  }

  @Override
  public Changes removeLookup(String uniname, @Nullable String newVariable) {
    return apply((current, summary) -> LookupEdits.remove(current, uniname, newVariable));
  }

  @Override
  public Changes undo() {
    long invalidBefore = withTrial(trial -> trial.current().invalidCells());
    UndoEdit edit = new UndoEdit(register, EditHistory.last(layout, register).orElse(null));
    return apply(edit, () -> invalidBefore);
  }

  @Override
  public Changes sort() {
    return apply((current, summary) -> VariableEdits.sort(current));
  }

  @Override
  public Changes derive(List<String> assignments) {
    return apply(deriving(assignments));
  }

  @Override
  public Changes removeDerived(List<String> names) {
    return apply((current, summary) -> DerivationEdits.remove(current, names));
  }

  @Override
  public Changes setKey(List<String> uninames) {
    return apply((current, summary) -> CheckEdits.setKey(current, uninames));
  }

  @Override
  public Changes removeKey() {
    return apply((current, summary) -> CheckEdits.removeKey(current));
  }

  @Override
  public Changes addLink(String uniname, String target) {
    LinkTargets targets = new LinkTargets(layout);
    VariableLink link = targets.parse(uniname, target.strip());
    return apply((current, summary) -> targets.resolve(current, CheckEdits.addLink(current, link)));
  }

  @Override
  public Changes removeLink(String uniname, @Nullable String target) {
    return apply((current, summary) -> CheckEdits.removeLink(current, uniname, target));
  }

  @Override
  public Changes setRule(String name, String condition) {
    return apply((current, summary) -> CheckEdits.setRule(current, name, condition));
  }

  @Override
  public Changes accept(List<Finding> findings, String note) {
    List<AcceptedFinding> accepted = DataFinding.accepting(register, findings, note);
    return apply((current, summary) -> CheckEdits.accept(current, accepted));
  }

  @Override
  public Changes forgetAccepted() {
    return apply((current, summary) -> CheckEdits.forgetAccepted(current));
  }

  @Override
  public Changes removeRule(String name) {
    return apply((current, summary) -> CheckEdits.removeRule(current, name));
  }

  @Override
  public StagePlan explain(List<String> assignments) {
    DictionaryEdit edit = deriving(assignments);
    return withTrial(
        trial -> {
          RegisterDictionary current = trial.after(null);
          DerivationProgram program =
              current
                  .check(
                      edit.apply(current, trial.probe(), new SummaryBuilder()).derivations(),
                      trial.probe()::sandbox)
                  .program();
          // A chain that is too long to store can still be looked at.
          return program.faults().isEmpty() && program.stages().size() > CheckedProgram.MAX_STAGES
              ? RegisterViews.plan(current, program)
              : RegisterViews.plan(trial.after(edit));
        });
  }

  @Override
  public String sql(SqlDialect dialect, @Nullable String root) {
    StoreOpener.open(store).close();
    return withTrial(
        trial ->
            DefinitionScript.of(trial.after(null), dialect, layout.root(), root, trial.probe()));
  }

  @Override
  public List<Suggestion> suggest() {
    StoreOpener.open(store).close();
    return withTrial(
        trial -> List.copyOf(DictionarySuggestions.of(trial.current(), trial.session(), store)));
  }

  @Override
  public Changes applySuggestions() {
    return applySampling(SuggestionEdits::applySure);
  }

  @Override
  public Changes dismiss(String uniname) {
    return applySampling(
        (current, session, summary) -> SuggestionEdits.dismiss(current, session, uniname));
  }

  @Override
  public Changes dismiss(String uniname, String other) {
    return apply((current, summary) -> SuggestionEdits.keepApart(current, uniname, other));
  }

  private Changes applySampling(SuggestionEdits.SamplingChange change) {
    return apply(
        (current, summary) -> {
          try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
            return change.apply(current, session, summary);
          }
        });
  }

  private Changes addLookup(String uniname, String years, LookupSource table, String target) {
    YearSet when =
        YearSet.parse(years).orElseThrow(() -> new AnnalsException(MistakeList.notYears(years)));
    try (LookupCopier copier = new LookupCopier(layout, table)) {
      Lookup lookup = copier.copy(uniname, when, target);
      Changes changes =
          apply(
              (current, summary) -> {
                summary.add(copier.told());
                return LookupEdits.add(current, lookup);
              });
      if (!dryRun) {
        copier.keep();
      }
      return changes;
    } catch (IOException e) {
      throw Phrases.about(table.path(), e);
    }
  }

  private SingleRegisterEdit deriving(List<String> assignments) {
    WrittenAssignments written = WrittenAssignments.ofLines(assignments);
    return new SingleRegisterEdit(
        register,
        (current, summary) -> DerivationEdits.add(current, written.assignments()),
        written);
  }

  private Changes apply(BiFunction<RegisterDictionary, SummaryBuilder, Choices> change) {
    return apply(new SingleRegisterEdit(register, change, ChoicePlaces.UNKNOWN));
  }

  private Changes apply(SingleRegisterEdit edit) {
    return apply(edit, edit::invalidBefore);
  }

  private Changes apply(DictionaryEdit edit, LongSupplier invalidBefore) {
    Summary summary = dryRun ? preview(edit) : RegisterEdits.edit(layout, register, edit);
    long invalid =
        summary.registers().stream()
            .filter(one -> one.name().equals(register))
            .mapToLong(Summary.RegisterResult::invalidCells)
            .sum();
    return new Result(
        summary.changes(),
        summary.warnings(),
        summary.notices(),
        invalidBefore.getAsLong(),
        invalid);
  }

  private Summary preview(DictionaryEdit edit) {
    return withTrial(
        trial -> {
          SummaryBuilder summary = new SummaryBuilder();
          DictionaryRevision revision = trial.revise(edit, summary);
          DefinitionGuard.checkEdit(layout, revision.after());
          DictionaryNotices.tell(revision, trial.recorded().built(), summary);
          MeaningWarnings.ofEdit(revision, trial.session()).forEach(summary::tell);
          return summary;
        });
  }

  private <T> T withTrial(Function<RegisterTrial, T> use) {
    StoredDictionary recorded = DictionaryReader.copy(layout, register);
    try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
      List<Part> parts = recorded.partsOf(register, PartInventory.published(layout, register));
      DataProbe probe = new ScanningProbe(session, recorded.measurements());
      return use.apply(new RegisterTrial(register, session, parts, recorded, probe));
    } catch (IOException e) {
      throw Phrases.about(store, e);
    }
  }
}

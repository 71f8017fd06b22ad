package dev.annals.internal.run;

import dev.annals.DictionaryEditor;
import dev.annals.Finding;
import dev.annals.LookupSource;
import dev.annals.SqlDialect;
import dev.annals.internal.base.message.MistakeList;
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
import dev.annals.internal.harmonise.suggest.SuggestionEdits;
import dev.annals.internal.harmonise.workbook.WorkbookImport;
import dev.annals.internal.sql.dictionary.AcceptedFinding;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.check.DataFinding;
import dev.annals.stages.StagePlan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The dictionary of one register of a store. Each call looks at the store afresh. */
public final class StoreDictionaryEditor implements DictionaryEditor {
  private final Path store;
  private final StoreLayout layout;
  private final String register;
  private final EditRunner edits;

  private StoreDictionaryEditor(Path store, String register, boolean dryRun) {
    this.store = store;
    this.layout = StoreLayout.at(store);
    this.register = DefinitionGuard.registerNamed(layout, register);
    this.edits = new EditRunner(layout, this.register, dryRun);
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
    review().exportWorkbook(workbook, overwrite);
  }

  @Override
  public Changes importWorkbook(Path workbook) {
    WorkbookImport edit = WorkbookImport.read(workbook);
    LinkTargets targets = new LinkTargets(layout);
    return edits.apply(
        new SingleRegisterEdit(
            register,
            (current, probe, summary) ->
                targets.resolve(current, edit.apply(current, probe, summary)),
            edit));
  }

  @Override
  public Changes merge(String keep, List<String> others) {
    return edits.applySampling(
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
    return edits.apply((current, summary) -> VariableEdits.set(current, uniname, settings));
  }

  @Override
  public Changes map(String uniname, List<String> columns) {
    return edits.applySampling(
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
    return edits.apply(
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
    return edits.apply(
        (current, report) ->
            RecodeEdits.missing(
                current, VariablePatterns.select(current, variables), labels, report));
  }

  @Override
  public Changes align(List<String> variables) {
    return edits.apply(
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
    return edits.addLookup(uniname, years, table, newVariable.strip());
  }

  @Override
  public Changes lookupLabels(String uniname, String years, LookupSource table) {
    return edits.addLookup(uniname, years, table, "");
  }

  @Override
  public Changes removeLookup(String uniname, @Nullable String newVariable) {
    return edits.apply((current, summary) -> LookupEdits.remove(current, uniname, newVariable));
  }

  @Override
  public Changes undo() {
    return edits.undo();
  }

  @Override
  public Changes sort() {
    return edits.apply((current, summary) -> VariableEdits.sort(current));
  }

  @Override
  public Changes derive(List<String> assignments) {
    return edits.apply(deriving(assignments));
  }

  @Override
  public Changes removeDerived(List<String> names) {
    return edits.apply((current, summary) -> DerivationEdits.remove(current, names));
  }

  @Override
  public Changes setKey(List<String> uninames) {
    return edits.apply((current, summary) -> CheckEdits.setKey(current, uninames));
  }

  @Override
  public Changes removeKey() {
    return edits.apply((current, summary) -> CheckEdits.removeKey(current));
  }

  @Override
  public Changes addLink(String uniname, String target) {
    LinkTargets targets = new LinkTargets(layout);
    VariableLink link = targets.parse(uniname, target.strip());
    return edits.apply(
        (current, summary) -> targets.resolve(current, CheckEdits.addLink(current, link)));
  }

  @Override
  public Changes removeLink(String uniname, @Nullable String target) {
    return edits.apply((current, summary) -> CheckEdits.removeLink(current, uniname, target));
  }

  @Override
  public Changes setRule(String name, String condition) {
    return edits.apply((current, summary) -> CheckEdits.setRule(current, name, condition));
  }

  @Override
  public Changes accept(List<Finding> findings, String note) {
    List<AcceptedFinding> accepted = DataFinding.accepting(register, findings, note);
    return edits.apply((current, summary) -> CheckEdits.accept(current, accepted));
  }

  @Override
  public Changes forgetAccepted() {
    return edits.apply((current, summary) -> CheckEdits.forgetAccepted(current));
  }

  @Override
  public Changes removeRule(String name) {
    return edits.apply((current, summary) -> CheckEdits.removeRule(current, name));
  }

  @Override
  public StagePlan explain(List<String> assignments) {
    return review().explain(deriving(assignments));
  }

  @Override
  public String sql(SqlDialect dialect, @Nullable String root) {
    return review().sql(dialect, root);
  }

  @Override
  public List<Suggestion> suggest() {
    return review().suggest();
  }

  @Override
  public Changes applySuggestions() {
    return edits.applySampling(SuggestionEdits::applySure);
  }

  @Override
  public Changes dismiss(String uniname) {
    return edits.applySampling(
        (current, session, summary) -> SuggestionEdits.dismiss(current, session, uniname));
  }

  @Override
  public Changes dismiss(String uniname, String other) {
    return edits.apply((current, summary) -> SuggestionEdits.keepApart(current, uniname, other));
  }

  private DictionaryReview review() {
    return new DictionaryReview(store, layout, register);
  }

  private SingleRegisterEdit deriving(List<String> assignments) {
    WrittenAssignments written = WrittenAssignments.ofLines(assignments);
    return new SingleRegisterEdit(
        register,
        (current, summary) -> DerivationEdits.add(current, written.assignments()),
        written);
  }
}

package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.DictionaryEditor;
import dev.annals.SqlDialect;
import dev.annals.internal.base.io.OutputFile;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.suggest.DictionarySuggestions;
import dev.annals.internal.harmonise.workbook.WorkbookExport;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.derive.DerivationProgram;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.views.RegisterViews;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.query.DefinitionScript;
import dev.annals.stages.StagePlan;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What can be asked of a register's dictionary without changing it.
 *
 * @param store as the user named it, for the commands that are printed
 */
record DictionaryReview(Path store, StoreLayout layout, String register) {
  void exportWorkbook(Path workbook, boolean overwrite) {
    if (!FormatRegistry.extension(workbook).equals(".xlsx")) {
      throw new AnnalsException(workbook + ": the name of a workbook ends in .xlsx");
    }
    OutputFile output = new OutputFile(workbook, overwrite);
    StoreOpener.open(store).close();
    RegisterTrial.with(
        layout,
        register,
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

  /** Returns the stages of the register's query after an edit of its derivations. */
  StagePlan explain(DictionaryEdit edit) {

    return RegisterTrial.with(
        layout,
        register,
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

  String sql(SqlDialect dialect, @Nullable String root) {
    StoreOpener.open(store).close();
    return RegisterTrial.with(
        layout,
        register,
        trial ->
            DefinitionScript.of(trial.after(null), dialect, layout.root(), root, trial.probe()));
  }

  List<DictionaryEditor.Suggestion> suggest() {
    StoreOpener.open(store).close();
    return RegisterTrial.with(
        layout,
        register,
        trial -> List.copyOf(DictionarySuggestions.of(trial.current(), trial.session(), store)));
  }
}

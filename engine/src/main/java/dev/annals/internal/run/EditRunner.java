package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.DictionaryEditor.Changes;
import dev.annals.LookupSource;
import dev.annals.Notice;
import dev.annals.Summary;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.checks.UndoEdit;
import dev.annals.internal.harmonise.edits.LookupEdits;
import dev.annals.internal.harmonise.edits.SingleRegisterEdit;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.harmonise.notices.DictionaryNotices;
import dev.annals.internal.harmonise.suggest.MeaningWarnings;
import dev.annals.internal.harmonise.suggest.SuggestionEdits;
import dev.annals.internal.harmonise.tables.EditHistory;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Lookup;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;

/** Makes an edit of one register, or in a dry run previews it, and says what it changed. */
record EditRunner(StoreLayout layout, String register, boolean dryRun) {
  private record Result(
      List<String> lines,
      List<String> warnings,
      List<Notice> notices,
      long invalidCellsBefore,
      long invalidCells)
      implements Changes {}

  Changes undo() {
    long invalidBefore =
        RegisterTrial.with(layout, register, trial -> trial.current().invalidCells());
    UndoEdit edit = new UndoEdit(register, EditHistory.last(layout, register).orElse(null));
    return apply(edit, () -> invalidBefore);
  }

  Changes applySampling(SuggestionEdits.SamplingChange change) {
    return apply(
        (current, summary) -> {
          try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
            return change.apply(current, session, summary);
          }
        });
  }

  Changes addLookup(String uniname, String years, LookupSource table, String target) {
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

  Changes apply(BiFunction<RegisterDictionary, SummaryBuilder, Choices> change) {
    return apply(new SingleRegisterEdit(register, change, ChoicePlaces.UNKNOWN));
  }

  Changes apply(SingleRegisterEdit edit) {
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
    return RegisterTrial.with(
        layout,
        register,
        trial -> {
          SummaryBuilder summary = new SummaryBuilder();
          DictionaryRevision revision = trial.revise(edit, summary);
          DefinitionGuard.checkEdit(layout, revision.after());
          DictionaryNotices.tell(revision, trial.recorded().built(), summary);
          MeaningWarnings.ofEdit(revision, trial.session()).forEach(summary::tell);
          return summary;
        });
  }
}

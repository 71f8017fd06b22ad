package dev.annals.internal.use.report;

import static java.util.stream.Collectors.toSet;

import dev.annals.DictionaryEditor;
import dev.annals.Profile;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.suggest.DictionarySuggestions;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.use.check.DataFinding;
import dev.annals.internal.use.check.StoreChecker;
import dev.annals.internal.use.profile.RegisterProfiler;
import dev.annals.internal.use.profile.ValueHistogram;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that is known of a register, before any of it is held back.
 *
 * @param stored empty for a defined table
 * @param years one for each of the dictionary's parts
 * @param invalid by uniname; empty for a page without values, as the histograms are
 * @param checked what {@code annals check} finds, accepted or not
 * @param doubtfulNames the folded names of the columns whose names may be cells
 */
record RegisterFindings(
    RegisterDictionary dictionary,
    List<StoredPart> stored,
    long storedBytes,
    Profile whole,
    List<Profile> years,
    Map<String, List<Profile.InvalidValue>> invalid,
    Map<String, ValueHistogram> histograms,
    List<DictionaryEditor.Suggestion> suggestions,
    List<DataFinding> checked,
    DisclosureRules disclosure,
    Set<String> doubtfulNames) {
  static final int INVALID_VALUES = 50;

  static RegisterFindings of(
      RegisterDictionary dictionary,
      StoreLayout layout,
      DuckDbSession session,
      DisclosureRules disclosure) {
    try (RegisterProfiler profiler = new RegisterProfiler(dictionary, layout.spill())) {
      List<StoredPart> stored =
          List.copyOf(PartInventory.published(layout, dictionary.register()).parts());
      boolean isDefined = stored.isEmpty();
      long bytes = 0;
      for (StoredPart part : stored) {
        bytes += Files.size(part.file());
      }
      // These come first, so that what they hold for a while is gone before the profiles are made.
      List<DictionaryEditor.Suggestion> suggestions =
          isDefined ? List.of() : DictionarySuggestions.of(dictionary, session, disclosure.store());
      List<DataFinding> checked =
          StoreChecker.findings(layout, dictionary, profiler.database(), profiler::counted);
      return new RegisterFindings(
          dictionary,
          stored,
          bytes,
          profiler.whole(),
          profiler.byYear(),
          disclosure.values() ? profiler.invalidValues(INVALID_VALUES + 1) : Map.of(),
          disclosure.values() ? profiler.histograms() : Map.of(),
          suggestions,
          checked,
          disclosure,
          doubtfulNames(isDefined ? PartInventory.published(layout).parts() : stored));
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  /**
   * The uninames that a page without values leaves out: those of columns whose names may be cells.
   */
  Set<String> withheldVariables() {
    return dictionary.variables().stream()
        .filter(
            variable ->
                !disclosure.values()
                    && variable.occurrences().stream()
                        .anyMatch(one -> mayBeCell(one.column().name())))
        .map(Variable::uniname)
        .collect(toSet());
  }

  /**
   * A defined table's column without an alias is named by its expression, which can quote cells.
   */
  private boolean mayBeCell(String name) {
    return doubtfulNames.contains(NameComparison.fold(name))
        || (stored.isEmpty() && !name.matches("[\\p{L}_][\\p{L}\\p{N}_]*"));
  }

  private static Set<String> doubtfulNames(Collection<StoredPart> parts) {
    return parts.stream()
        .flatMap(part -> part.provenance().sources().stream())
        .flatMap(source -> source.origin().namesThatMayBeCells())
        .map(NameComparison::fold)
        .collect(toSet());
  }

  /** The suggestions that name no withheld variable. */
  List<DictionaryEditor.Suggestion> shownSuggestions() {
    Set<String> withheld = withheldVariables();
    return suggestions.stream()
        .filter(one -> one.variables().stream().noneMatch(withheld::contains))
        .toList();
  }

  /** The suggestions that give columns to a variable that is there already. */
  List<DictionaryEditor.Suggestion> merges() {
    Set<String> present = dictionary.variables().stream().map(Variable::uniname).collect(toSet());
    return shownSuggestions().stream()
        .filter(one -> one.other() != null && present.contains(one.uniname()))
        .toList();
  }

  Stream<PartProvenance.SourceEntry> sources() {
    return stored.stream().flatMap(part -> part.provenance().sources().stream());
  }
}

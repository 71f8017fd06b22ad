package dev.annals.internal.use.report;

import dev.annals.DictionaryEditor;
import dev.annals.Profile;
import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.harmonise.suggest.Suggestions;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.store.files.Inventory;
import dev.annals.internal.store.files.Provenance;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.use.profile.Histogram;
import dev.annals.internal.use.profile.Profiler;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that is known of a register, before any of it is held back.
 *
 * @param years one for each of the dictionary's parts
 * @param invalid by uniname; empty for a page without values, as the histograms are
 */
record Findings(
    Dictionary dictionary,
    List<StoredPart> stored,
    long storedBytes,
    Profile whole,
    List<Profile> years,
    Map<String, List<Profile.InvalidValue>> invalid,
    Map<String, Histogram> histograms,
    List<DictionaryEditor.Suggestion> suggestions,
    Disclosure disclosure) {
  static final int INVALID_VALUES = 50;

  static Findings of(
      Dictionary dictionary, StoreLayout layout, Session session, Disclosure disclosure) {
    try (Profiler profiler = new Profiler(dictionary, layout.spill())) {
      List<StoredPart> stored =
          List.copyOf(Inventory.published(layout, dictionary.register()).parts());
      long bytes = 0;
      for (StoredPart part : stored) {
        bytes += Files.size(part.file());
      }
      return new Findings(
          dictionary,
          stored,
          bytes,
          profiler.whole(),
          profiler.byYear(),
          disclosure.values() ? profiler.invalidValues(INVALID_VALUES + 1) : Map.of(),
          disclosure.values() ? profiler.histograms() : Map.of(),
          Suggestions.of(dictionary, session, disclosure.store()),
          disclosure);
    } catch (IOException e) {
      throw Words.about(layout.root(), e);
    }
  }

  List<DictionaryEditor.Suggestion> merges() {
    return suggestions.stream().filter(suggestion -> suggestion.other() != null).toList();
  }

  Stream<Provenance.Share> sources() {
    return stored.stream().flatMap(part -> part.provenance().sources().stream());
  }
}

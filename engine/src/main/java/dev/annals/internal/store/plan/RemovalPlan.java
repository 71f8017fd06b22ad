package dev.annals.internal.store.plan;

import static dev.annals.internal.base.message.UserNotice.change;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.annals.AnnalsException;
import dev.annals.internal.base.io.PathSpellings;
import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What taking something back does to a register.
 *
 * @param whole the parts that go
 * @param rewrites the parts that are joined again from their other sources
 * @param record the removal with the sources that it means
 */
public record RemovalPlan(List<PartKey> whole, List<PartPlan> rewrites, RemovalRecord record) {
  /** A source of a part, and where it was last seen. */
  private record StoredSource(StoredPart part, PartProvenance.SourceEntry entry, Path path) {
    PartKey home() {
      return new HeldSource.Share(part, entry).home();
    }
  }

  /**
   * A repeat of the last removal takes out what is left of that removal's sources, and no others.
   */
  public static RemovalPlan plan(
      StoreLayout layout, PartInventory inventory, RemovalRecord asked, SummaryBuilder summary)
      throws IOException {
    Optional<RemovalRecord> repeated =
        RemovalRecord.last(layout).filter(last -> last.meaning(List.of()).equals(asked));
    List<StoredSource> all = sources(inventory.parts(asked.register()), new MovedSources(layout));
    YearSet years = YearSet.parse(asked.years()).orElseThrow();
    List<StoredSource> inYears =
        all.stream().filter(held -> years.contains(held.home().year())).toList();
    List<StoredSource> chosen =
        asked.source().isEmpty() ? inYears : named(inYears, Path.of(asked.source()), repeated);
    if (!chosen.isEmpty()) {
      if (asked.source().isEmpty() && !years.contains(null)) {
        inventory
            .part(new PartKey(asked.register(), null))
            .ifPresent(undated -> tellOfUndated(undated, summary));
      }
      tell(chosen, summary);
      return of(
          chosen,
          asked.meaning(paths(chosen)),
          all.stream().anyMatch(held -> held.entry().origin().isArranged()));
    }
    RemovalRecord done = repeated.orElseThrow(() -> nothingMatches(asked, all, inventory));
    summary.tell(
        note(
            "already-removed",
            "the same command has already taken out ",
            Phrases.some(done.paths()),
            asked.source().isEmpty() ? "" : ". To remove another source, give its path"));
    return new RemovalPlan(List.of(), List.of(), done);
  }

  private static List<StoredSource> sources(List<StoredPart> parts, MovedSources relocations) {
    List<StoredSource> all = new ArrayList<>();
    for (StoredPart part : parts) {
      part.provenance()
          .sources()
          .forEach(
              entry ->
                  all.add(
                      new StoredSource(part, entry, relocations.current(entry.origin()).path())));
    }
    return all;
  }

  private static AnnalsException nothingMatches(
      RemovalRecord asked, List<StoredSource> all, PartInventory inventory) {
    if (all.isEmpty()) {
      return new AnnalsException(
          inventory.foreignFiles().stream()
                  .anyMatch(file -> file.key().register().equals(asked.register()))
              ? "Annals did not make the files of "
                  + asked.register()
                  + ", or cannot read them, so it does not remove them"
              : "the store has no register " + asked.register());
    }
    return new AnnalsException(
        asked.register()
            + " has no such "
            + (asked.source().isEmpty() ? "year" : "source")
            + ". It has "
            + Phrases.some(
                all.stream().map(held -> held.entry().sourceFile()).distinct().toList()));
  }

  /** In an arranged register a part may be filled again, by a source that was set aside. */
  private static RemovalPlan of(List<StoredSource> chosen, RemovalRecord record, boolean arranged) {
    RemovalPlan removal = new RemovalPlan(new ArrayList<>(), new ArrayList<>(), record);
    for (List<StoredSource> ofPart :
        chosen.stream()
            .collect(groupingBy(held -> held.part().key(), TreeMap::new, Collectors.toList()))
            .values()) {
      StoredPart part = ofPart.get(0).part();
      if (!arranged && ofPart.size() == part.provenance().sources().size()) {
        removal.whole().add(part.key());
      } else {
        removal
            .rewrites()
            .add(
                new PartPlan(
                    part.key(),
                    part,
                    List.of(),
                    part.provenance().duplicates(),
                    ofPart.stream().map(held -> held.entry().origin().id()).collect(toSet())));
      }
    }
    return removal;
  }

  private static void tell(List<StoredSource> chosen, SummaryBuilder summary) {
    for (List<StoredSource> shares :
        chosen.stream()
            .collect(
                groupingBy(
                    held -> held.entry().origin().sourceId(),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values()) {
      StoredSource first = shares.get(0);
      long rows = shares.stream().mapToLong(held -> held.entry().origin().rows()).sum();
      summary.tell(
          change(
                  "source-removed",
                  first.path() + " is taken out, with its " + Phrases.count(rows, "row"))
              .about(
                  shares.size() == 1
                      ? first.home()
                      : first.home().register()
                          + " "
                          + YearSet.of(
                                  shares.stream()
                                      .<@Nullable Integer>map(held -> held.home().year())
                                      .toList())
                              .text()));
    }
  }

  private static List<String> paths(List<StoredSource> sources) {
    return sources.stream().map(held -> held.path().toString()).distinct().toList();
  }

  /** The sources at this path or, if there are none, the one that has it as its source_file. */
  private static List<StoredSource> named(
      List<StoredSource> sources, Path source, Optional<RemovalRecord> repeated) {
    Path absolute = source.toAbsolutePath();
    Path location =
        absolute.getParent() == null
            ? absolute
            : StoreLayout.at(absolute.getParent()).root().resolve(absolute.getFileName());
    PathSpellings spellings = new PathSpellings();
    List<StoredSource> byPath =
        sources.stream()
            .filter(held -> spellings.unified(held.path()).equals(spellings.unified(location)))
            .toList();
    List<StoredSource> byLabel =
        sources.stream()
            .filter(held -> WindowsPaths.fromSlashes(held.entry().sourceFile()).equals(source))
            .toList();
    if (byPath.isEmpty() && repeated.isPresent()) {
      return sources.stream()
          .filter(held -> repeated.get().paths().contains(held.path().toString()))
          .toList();
    }
    if (byPath.isEmpty() && paths(byLabel).size() > 1) {
      throw new AnnalsException(
          "several sources are called "
              + source
              + ". Give the path of one: "
              + Phrases.some(paths(byLabel)));
    }
    // The shares of a divided source need not all have the same source_file.
    Set<String> ids =
        byLabel.stream().map(held -> held.entry().origin().sourceId()).collect(toSet());
    return byPath.isEmpty()
        ? sources.stream().filter(held -> ids.contains(held.entry().origin().sourceId())).toList()
        : byPath;
  }

  private static void tellOfUndated(StoredPart undated, SummaryBuilder summary) {
    String text =
        "--years leaves its "
            + Phrases.count(undated.provenance().rows(), "row")
            + " without a year in the store. To remove them too, add undated to the years";
    summary.tell(warning("undated-rows", text).about(undated.key().register()));
  }
}

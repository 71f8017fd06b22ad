package dev.annals.internal.store.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.annals.AnnalsException;
import dev.annals.RemoveOptions;
import dev.annals.internal.base.io.PathSpellings;
import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What taking something back does to a register.
 *
 * @param whole the parts that go
 * @param rewrites the parts that are joined again from their other sources
 */
public record RemovalPlan(List<PartKey> whole, List<PartPlan> rewrites) {
  private record Held(StoredPart part, PartProvenance.SourceEntry share, Path path) {}

  public static RemovalPlan plan(
      List<StoredPart> parts,
      RemoveOptions options,
      MovedSources relocations,
      SummaryBuilder report) {
    YearSet years = YearSet.parse(options.years()).orElseThrow();
    List<Held> all =
        parts.stream()
            .flatMap(
                part ->
                    part.provenance().sources().stream()
                        .map(
                            share ->
                                new Held(part, share, relocations.current(share.origin()).path())))
            .toList();
    List<Held> inYears =
        all.stream().filter(held -> years.contains(held.part().key().year())).toList();
    List<Held> chosen = options.source().map(source -> named(inYears, source)).orElse(inYears);
    if (chosen.isEmpty()) {
      throw new AnnalsException(
          parts.get(0).key().register()
              + " has no such "
              + (options.source().isPresent() ? "source" : "year")
              + ". It has "
              + Phrases.some(all.stream().map(held -> held.share().sourceFile()).toList()));
    }
    RemovalPlan removal = new RemovalPlan(new ArrayList<>(), new ArrayList<>());
    for (List<Held> ofPart :
        chosen.stream()
            .collect(groupingBy(held -> held.part().key(), TreeMap::new, Collectors.toList()))
            .values()) {
      StoredPart part = ofPart.get(0).part();
      if (ofPart.size() == part.provenance().sources().size()) {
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
                    ofPart.stream().map(held -> held.share().origin().id()).collect(toSet())));
      }
      ofPart.forEach(
          held ->
              report.change(
                  part.key()
                      + ": "
                      + held.path()
                      + " is taken out, with its "
                      + Phrases.count(held.share().origin().rows(), "row")));
    }
    return removal;
  }

  private static List<Held> named(List<Held> sources, Path source) {
    Path absolute = source.toAbsolutePath();
    Path location =
        absolute.getParent() == null
            ? absolute
            : StoreLayout.at(absolute.getParent()).root().resolve(absolute.getFileName());
    PathSpellings spellings = new PathSpellings();
    List<Held> byPath =
        sources.stream()
            .filter(held -> spellings.unified(held.path()).equals(spellings.unified(location)))
            .toList();
    List<Held> byLabel =
        sources.stream()
            .filter(held -> WindowsPaths.fromSlashes(held.share().sourceFile()).equals(source))
            .toList();
    if (byPath.isEmpty() && byLabel.size() > 1) {
      throw new AnnalsException(
          "several sources are called "
              + source
              + ". Give the path of one: "
              + Phrases.some(byLabel.stream().map(held -> held.path().toString()).toList()));
    }
    return byPath.isEmpty() ? byLabel : byPath;
  }
}

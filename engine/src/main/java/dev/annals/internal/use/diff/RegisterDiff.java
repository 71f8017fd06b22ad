package dev.annals.internal.use.diff;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import dev.annals.AnnalsException;
import dev.annals.DeliveryDifference;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.convert.DeclaredKeys;
import dev.annals.internal.store.convert.DeliveryPair;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoreLock;
import dev.annals.internal.store.plan.NamedSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Compares each delivery of a register's years with the one before it. A superseded version counts
 * as an earlier delivery of the source that took its place.
 *
 * @param uninames gives the variable that a column of a part belongs to
 */
public record RegisterDiff(
    StoreLayout layout, DeclaredKeys keys, BiFunction<PartKey, String, String> uninames) {

  /** Holds the store, in whose work folder the deliveries are taken apart again. */
  public List<DeliveryDifference> of(String register, YearSet years) throws IOException {
    List<DeliveryDifference> differences = new ArrayList<>();
    try (StoreLock lock = StoreLock.acquire(layout);
        ReadContext context = new ReadContext(lock.work())) {
      PartInventory inventory = PartInventory.published(layout, register);
      List<Part> parts = inventory.described(register);
      if (parts.stream().noneMatch(part -> years.contains(part.year()))) {
        throw new AnnalsException(
            register
                + " has no such year. It has "
                + YearSet.of(parts.stream().<@Nullable Integer>map(Part::year).toList()).text());
      }
      for (List<HeldSource.Share> series :
          series(HeldSource.of(inventory.parts(register)), years)) {
        for (int i = 1; i < series.size(); i++) {
          HeldSource.Share later = series.get(i);
          differences.add(
              new DeliveryPair(layout, series.get(i - 1), later)
                  .compare(keys, column -> uninames.apply(later.home(), column), context));
        }
      }
    }
    return differences;
  }

  /** The deliveries of each file in each year, oldest first. */
  private static List<List<HeldSource.Share>> series(List<HeldSource> sources, YearSet years) {
    Map<String, HeldSource> byId =
        sources.stream().collect(toMap(source -> source.origin().id(), source -> source));
    Comparator<HeldSource> oldestFirst =
        comparing((HeldSource source) -> !source.isSuperseded())
            .thenComparing(
                source -> NamedSource.of(source.key(), source.origin()), NamedSource.BY_DATE)
            .thenComparing(source -> source.origin().added());
    Map<List<Object>, List<HeldSource.Share>> series = new LinkedHashMap<>();
    for (HeldSource source : sources.stream().sorted(oldestFirst).toList()) {
      for (HeldSource.Share share : source.shares()) {
        HeldSource counting = successor(source, byId);
        if (years.contains(share.home().year())) {
          series
              .computeIfAbsent(
                  List.of(share.home(), counting.key(), counting.origin().delivery()),
                  key -> new ArrayList<>())
              .add(share);
        }
      }
    }
    return series.values().stream().sorted(comparing(shares -> shares.get(0).home())).toList();
  }

  private static HeldSource successor(HeldSource source, Map<String, HeldSource> byId) {
    SourceRecord.Superseded superseded = source.shares().get(0).entry().origin().superseded();
    return superseded == null ? source : byId.getOrDefault(superseded.by(), source);
  }
}

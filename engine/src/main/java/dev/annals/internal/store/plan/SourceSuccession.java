package dev.annals.internal.store.plan;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.store.files.PartKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which of a register's sources are superseded by newer ones. */
public final class SourceSuccession {
  /** Why a source's rows do not count. */
  public enum Reason {
    VERSION,
    DELIVERY,
    CUMULATIVE
  }

  /** A source that is set aside, and the one that takes its place. */
  public record Succession(NamedSource earlier, NamedSource later, Reason reason) {}

  private final List<NamedSource> counting;
  private final Map<String, Succession> superseded = new LinkedHashMap<>();

  /**
   * Applies the rules to the sources of one register.
   *
   * @param lastDeliveryOnly the parts, as names give them, of which only the last delivery counts
   */
  public SourceSuccession(
      List<NamedSource> sources, DeliveryRules rules, Predicate<PartKey> lastDeliveryOnly) {
    counting = new ArrayList<>(sources);
    rules.versions().ifPresent(this::keepHighestVersions);
    keepLastDeliveries(lastDeliveryOnly, comparingInt(NamedSource::added), Reason.DELIVERY);
    if (!counting.isEmpty() && rules.cumulative(counting.get(0).key().register()).orElse(false)) {
      keepNewest();
    }
  }

  public List<NamedSource> counting() {
    return List.copyOf(counting);
  }

  public Collection<Succession> superseded() {
    return superseded.values();
  }

  /** The source that counts in place of this one, if it is superseded. */
  public Optional<NamedSource> successor(String id) {
    return Optional.ofNullable(superseded.get(id))
        .map(found -> successor(found.later().id()).orElse(found.later()));
  }

  private void keepHighestVersions(VersionPattern pattern) {
    for (List<NamedSource> family : pattern.families(counting)) {
      NamedSource highest = family.get(family.size() - 1);
      setAside(
          family.stream().filter(source -> pattern.order().compare(source, highest) < 0),
          highest,
          Reason.VERSION);
    }
  }

  private void keepLastDeliveries(
      Predicate<PartKey> where, Comparator<NamedSource> order, Reason reason) {
    for (List<NamedSource> deliveries :
        counting.stream()
            .filter(source -> where.test(source.key()))
            .collect(
                groupingBy(
                    source -> List.of(source.key(), source.delivery()),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values()) {
      NamedSource last = Collections.max(deliveries, order);
      setAside(deliveries.stream().filter(source -> !source.equals(last)), last, reason);
    }
  }

  /**
   * All chunks of the newest year and period count. Undated files cannot show their age, so the
   * longer is the newer: of two that came in one run, and of an undated and a dated one.
   */
  private void keepNewest() {
    keepLastDeliveries(
        key -> key.year() != null, comparingInt(NamedSource::added), Reason.CUMULATIVE);
    keepLastDeliveries(
        key -> key.year() == null,
        comparingLong(NamedSource::since)
            .thenComparingLong(NamedSource::rows)
            .thenComparingInt(NamedSource::added),
        Reason.CUMULATIVE);
    NamedSource oldest = Collections.min(counting, NamedSource.BY_DATE);
    NamedSource latest = Collections.max(counting, NamedSource.BY_DATE);
    NamedSource newest =
        oldest.key().year() == null && rowsAt(oldest) > rowsAt(latest) ? oldest : latest;
    setAside(
        counting.stream().filter(source -> NamedSource.BY_DATE.compare(source, newest) != 0),
        newest,
        Reason.CUMULATIVE);
  }

  /** The rows of the counting sources that have this one's year and period. */
  public long rowsAt(NamedSource date) {
    return counting.stream()
        .filter(source -> NamedSource.BY_DATE.compare(source, date) == 0)
        .mapToLong(NamedSource::rows)
        .sum();
  }

  private void setAside(Stream<NamedSource> earlier, NamedSource later, Reason reason) {
    for (NamedSource source : earlier.toList()) {
      superseded.put(source.id(), new Succession(source, later, reason));
      counting.remove(source);
    }
  }
}

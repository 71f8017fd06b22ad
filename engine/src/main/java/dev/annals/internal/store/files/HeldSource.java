package dev.annals.internal.store.files;

import dev.annals.Duplicates;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A source of a register, wherever its rows lie. A divided source has a share in each of its years,
 * and any other has one share.
 *
 * @param key the part that its name gives
 * @param origin the record of the whole source
 */
public record HeldSource(PartKey key, SourceRecord origin, List<Share> shares) {

  /** One entry of a part. */
  public record Share(StoredPart part, PartProvenance.SourceEntry entry) {
    /** The part in which its rows count, or would if it were not superseded. */
    public PartKey home() {
      SourceRecord.Superseded superseded = entry.origin().superseded();
      return superseded == null
          ? part.key()
          : new PartKey(part.key().register(), superseded.year());
    }
  }

  /** The sources of these parts. */
  public static List<HeldSource> of(Collection<StoredPart> parts) {
    Map<String, List<Share>> bySource = new LinkedHashMap<>();
    for (StoredPart part : parts) {
      for (PartProvenance.SourceEntry entry : part.provenance().sources()) {
        bySource
            .computeIfAbsent(entry.origin().sourceId(), id -> new ArrayList<>())
            .add(new Share(part, entry));
      }
    }
    return bySource.values().stream().map(HeldSource::ofShares).toList();
  }

  public static HeldSource ofShares(List<Share> shares) {
    Share first = shares.get(0);
    SourceRecord.Division division = first.entry().origin().division();
    long held = shares.stream().mapToLong(share -> share.entry().origin().rows()).sum();
    return new HeldSource(
        division == null ? first.home() : new PartKey(first.home().register(), division.year()),
        first.entry().origin().whole(division == null || held == division.rows()),
        shares);
  }

  /** The column that divides it among years. */
  public Optional<String> dividedBy() {
    return Optional.ofNullable(shares.get(0).entry().origin().division())
        .map(SourceRecord.Division::column);
  }

  public boolean isSuperseded() {
    return shares.get(0).entry().origin().superseded() != null;
  }

  public Duplicates duplicates() {
    SourceRecord.Superseded superseded = shares.get(0).entry().origin().superseded();
    return superseded == null
        ? shares.get(0).part().provenance().duplicates()
        : superseded.duplicates();
  }
}

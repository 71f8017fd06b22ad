package dev.annals.internal.store.plan;

import dev.annals.Duplicates;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.StoredPart;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What happens to one register-year.
 *
 * @param existing the part as the store has it
 * @param sources those of this run, in the order in which they count as added
 * @param removed the ids of the part's sources that are taken out
 */
public record PartPlan(
    PartKey key,
    @Nullable StoredPart existing,
    List<SourcePlan> sources,
    Duplicates duplicates,
    Set<String> removed) {

  public List<SourcePlan> toRead() {
    return sources.stream().filter(plan -> plan.status().isRead()).toList();
  }

  /** Whether the part is joined again even if no source is read. */
  public boolean rejoins() {
    return existing != null
        && (existing.provenance().duplicates() != duplicates || !removed.isEmpty());
  }

  public long bytesToRead() {
    return toRead().stream().mapToLong(plan -> plan.source().bytes()).sum();
  }
}

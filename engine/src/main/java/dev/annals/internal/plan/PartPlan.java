package dev.annals.internal.plan;

import dev.annals.Duplicates;
import dev.annals.internal.store.PartKey;
import dev.annals.internal.store.StoredPart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happens to one register-year.
 *
 * @param existing the part as the store has it
 * @param sources those of this run, in the order in which they count as added
 */
public record PartPlan(
    PartKey key, @Nullable StoredPart existing, List<SourcePlan> sources, Duplicates duplicates) {

  public List<SourcePlan> toRead() {
    return sources.stream().filter(plan -> plan.status().isRead()).toList();
  }

  public boolean changesPolicy() {
    return existing != null && existing.provenance().duplicates() != duplicates;
  }

  public long bytesToRead() {
    return toRead().stream().mapToLong(plan -> plan.source().bytes()).sum();
  }
}

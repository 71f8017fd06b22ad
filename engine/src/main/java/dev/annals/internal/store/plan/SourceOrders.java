package dev.annals.internal.store.plan;

import dev.annals.Duplicates;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.store.files.PartKey;
import java.util.Optional;

/** Settings that take the place of those that a store remembers. A run's options overrule them. */
public interface SourceOrders {
  SourceOrders NONE = new SourceOrders() {};

  default Optional<ReadSettings> settings(FoundSource source) {
    return Optional.empty();
  }

  default Optional<Duplicates> policy(PartKey part) {
    return Optional.empty();
  }
}

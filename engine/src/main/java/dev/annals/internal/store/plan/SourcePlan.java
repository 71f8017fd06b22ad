package dev.annals.internal.store.plan;

import dev.annals.Summary;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.store.files.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * What happens to one source.
 *
 * @param known the store's record of the source, with its present path; null if the source is new
 */
public record SourcePlan(
    FoundSource source,
    Summary.Status status,
    ReadSettings settings,
    @Nullable SourceRecord known) {}

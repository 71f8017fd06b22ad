package dev.annals.internal.store.convert;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.StoredPart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the job of one part or one register did.
 *
 * @param written the parts that now wait to be published
 * @param emptied the parts that go, since no source counts in them any more
 * @param diskFailed whether a write failed, through no fault of a source
 */
record JobOutcome(
    List<StoredPart> written, List<PartKey> emptied, SummaryBuilder summary, boolean diskFailed) {

  static JobOutcome nothing(SummaryBuilder summary, boolean diskFailed) {
    return new JobOutcome(List.of(), List.of(), summary, diskFailed);
  }

  static boolean isFailedWrite(@Nullable Exception failure) {
    return failure instanceof DatabaseException database && database.isFailedWrite();
  }
}

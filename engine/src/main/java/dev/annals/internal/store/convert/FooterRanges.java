package dev.annals.internal.store.convert;

import dev.annals.internal.base.parquet.ColumnRange;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.PartProvenance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the ranges of sources' columns from their parts' footers, and keeps the last footer. */
final class FooterRanges {
  private @Nullable Path file;
  private @Nullable ParquetFooter footer;

  /** The range of each column that has statistics, in the rows that a part has of a source. */
  Map<String, ColumnRange> of(HeldSource.Share share) throws IOException {
    if (footer == null || !share.part().file().equals(file)) {
      footer = ParquetFooter.read(share.part().file());
      file = share.part().file();
    }
    String id = share.entry().origin().id();
    long first =
        share.part().provenance().sources().stream()
            .takeWhile(entry -> !entry.origin().id().equals(id))
            .mapToLong(PartProvenance.SourceEntry::kept)
            .sum();
    return ColumnRange.of(footer, first, share.entry().kept());
  }
}

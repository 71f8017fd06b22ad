package dev.annals.internal.store.convert;

import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.parquet.ColumnChecksums;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.PartPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Joins pieces into a part, and leaves it under {@code .annals/pending} to be published. */
record PartWriter(ReadContext context, StoreLayout layout) {

  StoredPart write(PartPlan plan, List<SourcePiece> pieces, SummaryBuilder summary)
      throws IOException {
    PieceJoin join = PieceJoin.of(plan, pieces, context, summary);
    for (SourcePiece piece : join.toSetAside()) {
      if (!piece.file().equals(layout.setAside(piece.origin().id()))) {
        ColumnChecksums.put(piece.file());
        DurableFiles.move(piece.file(), layout.waitingCopy(piece.origin().id()));
      }
    }
    Path file = DurableFiles.move(join.splice(), layout.waitingPart(plan.key()));
    summary.part(
        Files.size(file),
        join.provenance().sources().stream()
            .mapToLong(entry -> entry.origin().rows() - entry.kept())
            .sum());
    return new StoredPart(plan.key(), file, join.provenance());
  }
}

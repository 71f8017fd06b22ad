package dev.annals.internal.store.convert;

import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.store.files.PartPublisher;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.PartPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Joins pieces into a part, and hands it to the publisher. */
record PartWriter(ReadContext bench, PartPublisher publisher) {

  StoredPart write(PartPlan plan, List<SourcePiece> pieces, SummaryBuilder report)
      throws IOException {
    PieceJoin join = PieceJoin.of(plan, pieces, bench, report);
    for (SourcePiece piece : join.toSetAside()) {
      publisher.setAside(piece.origin(), piece.file());
    }
    Path file = join.splice();
    long bytes = Files.size(file);
    StoredPart part = publisher.offer(plan.key(), file, join.provenance());
    report.part(
        bytes,
        join.provenance().sources().stream()
            .mapToLong(share -> share.origin().rows() - share.kept())
            .sum());
    return part;
  }
}

package dev.annals.internal.store.convert;

import dev.annals.internal.base.message.Report;
import dev.annals.internal.source.read.Workbench;
import dev.annals.internal.store.files.Publisher;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.PartPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Joins pieces into a part, and hands it to the publisher. */
record PartWriter(Workbench bench, Publisher publisher) {

  StoredPart write(PartPlan plan, List<Piece> pieces, Report report) throws IOException {
    Join join = Join.of(plan, pieces, bench, report);
    for (Piece piece : join.toSetAside()) {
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

package dev.annals.internal.store.convert;

import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.parquet.ColumnChecksums;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Joins pieces into a part. The whole copies that it needs go under {@code .annals/pending}. */
record PartWriter(ReadContext context, StoreLayout layout) {

  /** Leaves the part under {@code .annals/pending}, to be published. */
  StoredPart write(JoinPolicy policy, JoinInput pieces, SummaryBuilder summary) throws IOException {
    StoredPart draft = draft(policy, pieces, summary);
    return new StoredPart(
        draft.key(),
        DurableFiles.move(draft.file(), layout.waitingPart(draft.key())),
        draft.provenance());
  }

  /** Leaves the part as a scratch file. */
  StoredPart draft(JoinPolicy policy, JoinInput pieces, SummaryBuilder summary) throws IOException {
    PieceJoin join = new PieceJoiner(policy, pieces, context).join(summary);
    for (SourcePiece piece : join.toSetAside()) {
      if (!piece.file().equals(layout.setAside(piece.origin().id()))) {
        ColumnChecksums.put(piece.file());
        DurableFiles.move(piece.file(), layout.waitingCopy(piece.origin().id()));
      }
    }
    Path file = join.splice();
    summary.part(
        Files.size(file),
        join.provenance().sources().stream()
            .mapToLong(entry -> entry.origin().rows() - entry.kept())
            .sum());
    return new StoredPart(policy.key(), file, join.provenance());
  }
}

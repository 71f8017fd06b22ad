package dev.annals.internal.store.convert;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pieces of a part that is to be written.
 *
 * @param former the part as it was, in which some of the pieces may still lie
 */
record JoinInput(List<SourcePiece> pieces, @Nullable FormerPart former) {

  /** Returns the piece, once its file exists. */
  SourcePiece fetched(SourcePiece piece) throws IOException {
    fetch(piece.file().toString());
    return piece;
  }

  void fetch(String file) throws IOException {
    if (former != null) {
      former.fetch(file);
    }
  }
}

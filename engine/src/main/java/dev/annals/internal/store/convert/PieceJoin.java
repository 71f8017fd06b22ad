package dev.annals.internal.store.convert;

import dev.annals.internal.base.parquet.ParquetSplicer;
import dev.annals.internal.store.files.PartProvenance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The pieces of a part as one file of rows, not yet published.
 *
 * @param files to be spliced in this order
 * @param measurements what was counted in the pieces, which spares the next join reading them
 */
record PieceJoin(
    List<Path> files,
    PartProvenance provenance,
    List<SourcePiece> toSetAside,
    Map<String, String> measurements) {

  /** Extends the first of its files with the others, and returns it. */
  Path splice() throws IOException {
    try (ParquetSplicer splice = new ParquetSplicer(files.get(0))) {
      for (Path file : files.subList(1, files.size())) {
        splice.absorb(file);
      }
      if (splice.rows() != provenance.rows()) {
        throw new IllegalStateException(
            "the part has " + splice.rows() + " rows, and its sources gave " + provenance.rows());
      }
      splice.put(PartProvenance.KEY, PartProvenance.json(provenance));
      if (!measurements.isEmpty()) {
        splice.put(FormerPart.MEASUREMENTS, PartProvenance.json(new TreeMap<>(measurements)));
      }
      splice.seal();
      splice.finish();
    }
    return files.get(0);
  }
}

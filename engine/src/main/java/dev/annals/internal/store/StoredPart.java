package dev.annals.internal.store;

import dev.annals.internal.sql.dictionary.Part;
import java.nio.file.Path;

/** A part, and the file in which it lies now. */
public record StoredPart(PartKey key, Path file, Provenance provenance) {

  public Part described() {
    return provenance.part(key.year(), file);
  }
}

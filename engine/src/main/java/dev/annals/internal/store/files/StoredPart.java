package dev.annals.internal.store.files;

import dev.annals.internal.sql.dictionary.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A part, and the file in which it lies now. */
public record StoredPart(PartKey key, Path file, PartProvenance provenance) {

  public Part described() {
    return provenance.part(key.year(), file);
  }

  /** Whether it has a source that is divided among years, or superseded. */
  public boolean isArranged() {
    return provenance.sources().stream().anyMatch(entry -> entry.origin().isArranged());
  }

  /** The ids of its sources that are also kept whole under {@code .annals/deliveries}. */
  List<String> copiedSources() {
    return provenance.sources().stream()
        .filter(PartProvenance.SourceEntry::setAside)
        .map(entry -> entry.origin().id())
        .toList();
  }

  /** A file's size and time, by which a change to it is noticed. */
  public static List<Long> stamp(Path file) throws IOException {
    return List.of(Files.size(file), Files.getLastModifiedTime(file).to(TimeUnit.MICROSECONDS));
  }
}

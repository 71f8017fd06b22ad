package dev.annals;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An input file, and the register and year that it belongs to. Not for clients to implement. */
public interface SourceFile {
  /** That of a file in a zip archive goes on from the archive's, as if that were a folder. */
  Path path();

  /** Its format: one of {@link Annals#kinds()}. */
  String kind();

  String register();

  @Nullable Integer year();

  long bytes();
}

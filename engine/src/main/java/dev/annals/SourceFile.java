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

  /** The month, quarter, range of years or wave, if it has one. */
  default @Nullable String period() {
    return null;
  }

  /** The name of the sheet, if the source is one. Its path then goes on from its workbook's. */
  default @Nullable String sheet() {
    return null;
  }

  /** For a sheet, the size of its workbook. */
  long bytes();
}

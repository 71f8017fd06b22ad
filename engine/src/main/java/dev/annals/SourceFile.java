package dev.annals;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An input file, and the register and year that it belongs to. Not for clients to implement. */
public interface SourceFile {
  Path path();

  /** Its format: {@code sas}, {@code parquet} or {@code csv}. */
  String kind();

  String register();

  @Nullable Integer year();

  long bytes();
}

package dev.annals.internal.store.files;

import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.source.read.ReadSettings;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a source.
 *
 * @param id new each time that the source is read
 * @param delivery what the names of all deliveries of the same file have in common
 * @param added its place in the order in which the part's sources were first added
 * @param since when the run that first added it began, in milliseconds
 * @param columns its own, before any join
 */
public record SourceRecord(
    String id,
    Location location,
    long bytes,
    String fingerprint,
    ReadSettings options,
    @Nullable String period,
    String delivery,
    int added,
    long since,
    long rows,
    List<PartProvenance.Column> columns,
    List<String> warnings) {

  /** Where the file was last seen, and its time then in microseconds. */
  public record Location(String path, long modified) {}

  /** The path, which may have been written on another kind of system. */
  public Path path() {
    String written = location.path();
    return written.startsWith("/")
        ? WindowsPaths.fromSlashes(written)
        : Path.of(written.replace('\\', File.separatorChar));
  }

  public SourceRecord at(Location elsewhere) {
    return new SourceRecord(
        id,
        elsewhere,
        bytes,
        fingerprint,
        options,
        period,
        delivery,
        added,
        since,
        rows,
        columns,
        warnings);
  }

  /** The same source of the same part, with the rows and columns of another reading. */
  public SourceRecord readAs(SourceRecord again) {
    return new SourceRecord(
        id,
        location,
        bytes,
        fingerprint,
        options,
        period,
        delivery,
        added,
        since,
        again.rows,
        again.columns,
        warnings);
  }

  /**
   * What is left of it when only its part's rows remain. No file has this size, so it is read
   * again.
   */
  public SourceRecord reducedTo(long kept, List<PartProvenance.Column> partColumns) {
    return new SourceRecord(
        id,
        location,
        -1,
        fingerprint,
        options,
        period,
        delivery,
        added,
        since,
        kept,
        partColumns,
        warnings);
  }
}

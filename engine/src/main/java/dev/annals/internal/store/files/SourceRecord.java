package dev.annals.internal.store.files;

import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.source.read.ReadSettings;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a part's footer records of one reading of a source.
 *
 * @param id new each time that the source is read
 * @param delivery what the names of all deliveries of the same file have in common
 * @param added its place in the order in which the part's sources were first added
 * @param since when the run that first added it began, in milliseconds
 * @param columns the source's own columns, before they are joined with those of other sources
 * @param warningKinds the kind of each warning; null in format version 1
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
    List<String> warnings,
    @Nullable List<String> warningKinds) {

  /** Where the file was last seen, and its time then in microseconds. */
  public record Location(String path, long modified) {}

  /** The path, which may have been written on another kind of system. */
  public Path path() {
    String written = location.path();
    return written.startsWith("/")
        ? WindowsPaths.fromSlashes(written)
        : Path.of(written.replace('\\', File.separatorChar));
  }

  /** The source's column names if its header looked like a row of data, since they may be cells. */
  public Stream<String> namesThatMayBeCells() {
    // Format version 1 kept only the text, whose wording that release has fixed.
    boolean doubted =
        warningKinds == null
            ? warnings.stream().anyMatch(text -> text.contains("looks like a row of data"))
            : warningKinds.contains("header-like-data");
    return doubted ? columns.stream().map(PartProvenance.Column::name) : Stream.empty();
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
        warnings,
        warningKinds);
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
        warnings,
        warningKinds);
  }

  /**
   * The record of a source whose whole copy is lost. Its size is -1, so the next build reads it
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
        warnings,
        warningKinds);
  }
}

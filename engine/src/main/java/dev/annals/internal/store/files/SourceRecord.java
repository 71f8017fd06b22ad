package dev.annals.internal.store.files;

import dev.annals.Duplicates;
import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.source.read.ReadSettings;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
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
 * @param division set if this is one year's share of a source that is divided among years
 * @param superseded set if none of its rows count, since a newer source takes its place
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
    @Nullable List<String> warningKinds,
    @Nullable Division division,
    @Nullable Superseded superseded) {

  /**
   * The whole of a source that a column divides among years.
   *
   * @param id the same in all its shares, each of which also has an id of its own
   * @param year the year that its name gives, and likewise the period and the delivery
   */
  public record Division(
      String id,
      String column,
      @Nullable Integer year,
      @Nullable String period,
      String delivery,
      long rows) {}

  /**
   * Where a superseded source would count. It lies in another year's part if its own has no rows.
   *
   * @param by the {@link #sourceId} of the source that counts in its place
   * @param duplicates the policy that its own part would have
   */
  public record Superseded(@Nullable Integer year, String by, Duplicates duplicates) {}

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
    return with(copy -> copy.location = elsewhere);
  }

  /** The same source of the same part, with the rows and columns of another reading. */
  public SourceRecord readAs(SourceRecord again) {
    return with(copy -> copy.hold(again.rows, again.columns));
  }

  /**
   * The record of a source whose whole copy is lost. Its size is -1, so the next build reads it
   * again.
   */
  public SourceRecord reducedTo(long kept, List<PartProvenance.Column> partColumns) {
    return with(
        copy -> {
          copy.bytes = -1;
          copy.hold(kept, partColumns);
        });
  }

  /** The id that all shares of a divided source have in common, or else its own. */
  public String sourceId() {
    return division == null ? id : division.id();
  }

  /** Whether a rule of its register, and not its name alone, decides where its rows are. */
  public boolean isArranged() {
    return division != null || superseded != null;
  }

  public SourceRecord supersededAs(@Nullable Superseded now) {
    return with(copy -> copy.superseded = now);
  }

  /**
   * One year's share of this source. Its delivery name has the year of the file's name, so that
   * {@code visits2020} and {@code visits2021} are not deliveries of each other in a year that both
   * reach.
   */
  public SourceRecord share(Division whole, long ownRows, List<PartProvenance.Column> ownColumns) {
    return with(
        copy -> {
          copy.id = UUID.randomUUID().toString();
          copy.period = null;
          copy.delivery = (whole.year() == null ? "" : whole.year() + "/") + delivery;
          copy.hold(ownRows, ownColumns);
          copy.division = whole;
          copy.superseded = null;
        });
  }

  /**
   * The source of which this may be a share.
   *
   * @param complete whether the store has all of it. If not, the next build reads it again.
   */
  SourceRecord whole(boolean complete) {
    Division whole = division;
    return whole == null
        ? supersededAs(null)
        : with(
            copy -> {
              copy.id = whole.id();
              copy.bytes = complete ? bytes : -1;
              copy.period = whole.period();
              copy.delivery = whole.delivery();
              copy.rows = whole.rows();
              copy.division = null;
              copy.superseded = null;
            });
  }

  private SourceRecord with(Consumer<Changeable> change) {
    Changeable copy = new Changeable(this);
    change.accept(copy);
    return new SourceRecord(
        copy.id,
        copy.location,
        copy.bytes,
        fingerprint,
        options,
        copy.period,
        copy.delivery,
        added,
        since,
        copy.rows,
        copy.columns,
        warnings,
        warningKinds,
        copy.division,
        copy.superseded);
  }

  /** The components in which a copy of a record may differ from it. */
  private static final class Changeable {
    String id;
    Location location;
    long bytes;
    @Nullable String period;
    String delivery;
    long rows;
    List<PartProvenance.Column> columns;
    @Nullable Division division;
    @Nullable Superseded superseded;

    Changeable(SourceRecord original) {
      id = original.id;
      location = original.location;
      bytes = original.bytes;
      period = original.period;
      delivery = original.delivery;
      rows = original.rows;
      columns = original.columns;
      division = original.division;
      superseded = original.superseded;
    }

    void hold(long otherRows, List<PartProvenance.Column> otherColumns) {
      rows = otherRows;
      columns = otherColumns;
    }
  }
}

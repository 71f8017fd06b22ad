package dev.annals.internal.store.convert;

import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.UnpackedSource;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.ColumnNames;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.plan.SourcePlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Converts one source into a piece: a Parquet file with its own columns and {@code source_file}.
 */
final class PieceWriter {
  private final ReadContext context;
  private final WorkerPool threads;

  private final ProgressMeter meter;
  private final long started = System.currentTimeMillis();

  PieceWriter(ReadContext context, WorkerPool threads, ProgressMeter meter) {
    this.context = context;

    this.threads = threads;
    this.meter = meter;
  }

  SourcePiece write(SourcePlan plan, String sourceFile, int added) throws IOException {
    FoundSource source = plan.source();
    // Taken while the file is being opened, when a core is idle.
    Future<String> fingerprint = threads.submit(source.holding()::fingerprint);
    try (ProgressMeter.SourceProgress progress = meter.new SourceProgress(source.bytes());
        UnpackedSource unpacked = source.unpack(context);
        SourceReading reading =
            FormatRegistry.open(source.format(), unpacked.input(), plan.settings(), context)) {
      Path file =
          new ReadingWriter(context, threads)
              .write(reading, own -> fileColumns(own, plan, sourceFile), progress::add);

      ParquetFooter written = ParquetFooter.read(file);
      return new SourcePiece(
          origin(plan, reading, written, WorkerPool.await(fingerprint), added),
          file,
          sourceFile,
          columns(reading.columns(), source),
          warnings(plan, reading, written));
    } catch (AnnalsException e) {
      // If the file changed meanwhile, that is the cause to report.
      checkUnchanged(source);
      throw e;
    }
  }

  private static ReadingWriter.FileColumns fileColumns(
      List<SourceColumn> own, SourcePlan plan, String sourceFile) {
    List<SourceColumn> columns = columns(own, plan.source());
    List<String> names = new ArrayList<>(ColumnNames.of(columns, plan.settings()).names());
    List<@Nullable String> constants = new ArrayList<>();
    for (SourceColumn key : columns.subList(own.size(), columns.size())) {
      constants.add(plan.source().placement().keys().get(key.name()));
    }
    names.add(Part.SOURCE_FILE);
    constants.add(sourceFile);
    return new ReadingWriter.FileColumns(names, constants);
  }

  /** The file's own columns, and then those that only its partition folders hold. */
  private static List<SourceColumn> columns(List<SourceColumn> own, FoundSource source) {
    List<SourceColumn> columns = new ArrayList<>(own);

    source
        .placement()
        .keys()
        .forEach(
            (key, value) -> {
              if (columns.stream().noneMatch(column -> column.name().equalsIgnoreCase(key))) {
                columns.add(
                    new SourceColumn(
                        key, StoredType.VARCHAR, null, StoredType.VARCHAR.cast(inline(value))));
              }
            });
    return columns;
  }

  private SourceRecord origin(
      SourcePlan plan, SourceReading reading, ParquetFooter written, String fingerprint, int added)
      throws IOException {
    FoundSource source = plan.source();

    checkUnchanged(source);
    reading.checkRows(written.rows());
    List<SourceColumn> read = columns(reading.columns(), source);
    ColumnNames names = ColumnNames.of(read, plan.settings());
    Set<String> empty = written.emptyColumns();
    List<PartProvenance.Column> columns = new ArrayList<>();
    for (SourceColumn column : read) {
      String name = names.names().get(columns.size());
      columns.add(
          new PartProvenance.Column(
              name,
              column.type().name(),
              column.label(),
              empty.contains(name),
              column.spelling(),
              column.codes().isEmpty() ? null : column.codes(),
              column.intent()));
    }

    List<UserNotice> warnings = warnings(plan, reading, written);
    return new SourceRecord(
        UUID.randomUUID().toString(),
        new SourceRecord.Location(source.location().toString(), source.modified()),
        source.bytes(),
        fingerprint,
        lacksItsCatalogs(plan) ? plan.settings().withoutCatalogs() : plan.settings(),
        source.placement().period(),
        source.placement().delivery(),
        added,
        plan.known() == null ? started : plan.known().since(),
        written.rows(),
        columns,
        warnings.stream().map(UserNotice::text).toList(),
        warnings.stream().map(UserNotice::kind).toList(),
        null,
        null);
  }

  private static List<UserNotice> warnings(
      SourcePlan plan, SourceReading reading, ParquetFooter written) {
    List<UserNotice> warnings = new ArrayList<>(reading.warnings());
    warnings.addAll(
        ColumnNames.of(columns(reading.columns(), plan.source()), plan.settings()).warnings());
    if (written.rows() == 0) {
      warnings.add(UserNotice.warning("no-rows", "it has no rows"));
    }
    if (lacksItsCatalogs(plan) && hadLabels(plan.known())) {
      warnings.add(
          UserNotice.warning(
              "catalogs-gone",
              "it was read again without the catalogs that gave its value labels, so it has none"
                  + " now. To have them back, put the catalogs beside it and build again"));
    }
    return warnings;
  }

  /** Whether the settings remember SAS catalogs that this reading of the source did not have. */
  private static boolean lacksItsCatalogs(SourcePlan plan) {
    return plan.status().isRead()
        && plan.settings().catalogs() != null
        && !plan.settings().has(ReadSetting.LAYOUT)
        && plan.source().catalogs().files().isEmpty();
  }

  private static boolean hadLabels(@Nullable SourceRecord known) {
    return known != null && known.columns().stream().anyMatch(column -> column.codes() != null);
  }

  private static void checkUnchanged(FoundSource source) throws IOException {
    if (source.holding().hasChanged()) {
      throw new UnreadableSource(
          "the file changed while it was read. Run again when nothing is writing to it");
    }
  }
}

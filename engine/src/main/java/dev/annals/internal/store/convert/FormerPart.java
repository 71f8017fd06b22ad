package dev.annals.internal.store.convert;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.inline;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.base.parquet.RowGroupIndex;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * A part as it was before a run, while its sources are joined again. Their rows stay where they lie
 * until something must read them, and those that stay as they are go to the new part as bytes.
 */
final class FormerPart {
  /** The key in a part's footer of what was counted in its sources to find its columns' types. */
  static final String MEASUREMENTS = "annals.measurements";

  /** A source of the part, whose rows begin at this row of its file. */
  record Stretch(PartProvenance.SourceEntry entry, long firstRow) {
    long endRow() {
      return firstRow + entry.kept();
    }
  }

  private final StoredPart part;
  private final RowGroupIndex groups;
  private final ReadContext context;
  private final boolean isSound;
  private final List<List<String>> shape;
  private final Map<String, Stretch> bySourceId = new HashMap<>();

  /**
   * The pieces that {@link #piece} gave and whose files are not made yet, by those files' paths.
   */
  private final Map<String, SourcePiece> deferred = new HashMap<>();

  /**
   * Reads the part's footer.
   *
   * @param isSound false unless the file was checked and every source can be had whole. Nothing
   *     that the part says or holds is then carried over to the new one.
   */
  FormerPart(StoredPart part, ReadContext context, boolean isSound) throws IOException {
    this.part = part;
    this.groups = new RowGroupIndex(part.file());
    this.context = context;
    this.isSound = isSound;
    this.shape = shapeOf(part.provenance().columns());
    long row = 0;
    for (PartProvenance.SourceEntry entry : part.provenance().sources()) {
      bySourceId.put(entry.origin().id(), new Stretch(entry, row));
      row += entry.kept();
    }
  }

  StoredPart part() {
    return part;
  }

  /** Returns the rows that the part holds of a source. Their file is made by {@link #fetch}. */
  SourcePiece piece(SourceRecord origin, String sourceFile) {
    SourcePiece piece = new SourcePiece(origin, context.scratchFile(), sourceFile);
    deferred.put(piece.file().toString(), piece);
    return piece;
  }

  /** Makes the file, if it is that of a piece which still lies in the part. */
  void fetch(String file) throws IOException {
    SourcePiece piece = deferred.remove(file);
    if (piece == null) {
      return;
    }
    Stretch stretch = requireNonNull(bySourceId.get(piece.origin().id()));
    if (!isInWholeGroups(stretch)) {
      extract(part.file(), stretch, piece);
    } else if (shape.equals(shapeOf(piece.origin().columns()))
        && piece.sourceFile().equals(stretch.entry().sourceFile())) {
      groups.copy(stretch.firstRow(), stretch.endRow(), piece.file());
    } else {
      Path own = copy(stretch, stretch);
      try {
        extract(own, stretch, piece);
      } finally {
        context.discard(own);
      }
    }
  }

  /** Where the source's rows lie, if they can be copied under this value of source_file. */
  Optional<Stretch> stretchOf(SourcePiece piece, String sourceFile) {
    return Optional.ofNullable(bySourceId.get(piece.origin().id()))
        .filter(stretch -> isSound && isInWholeGroups(stretch))
        .filter(stretch -> stretch.entry().origin().superseded() == null)
        .filter(stretch -> stretch.entry().sourceFile().equals(sourceFile));
  }

  /** Copies two stretches, and all between them, to a scratch file. */
  Path copy(Stretch first, Stretch last) throws IOException {
    Path file = context.scratchFile();
    groups.copy(first.firstRow(), last.endRow(), file);
    return file;
  }

  /** Whether the part has these very columns, by name, type and order. */
  boolean has(JoinedColumns columns) {
    return shape.equals(
        shapeOf(columns.columns().stream().map(PartProvenance.Column::of).toList()));
  }

  /** The answers that {@link ScanningProbe#used} gave when the part was joined. */
  Map<String, String> measurements() {
    return groups
        .footer()
        .value(MEASUREMENTS)
        .filter(json -> isSound)
        .map(json -> new Gson().fromJson(json, new TypeToken<Map<String, String>>() {}))
        .orElse(Map.of());
  }

  private boolean isInWholeGroups(Stretch stretch) {
    return groups.isBoundary(stretch.firstRow()) && groups.isBoundary(stretch.endRow());
  }

  private static List<List<String>> shapeOf(List<PartProvenance.Column> columns) {
    return columns.stream().map(column -> List.of(column.name(), column.type())).toList();
  }

  /** Writes the source's rows, from a file with the part's columns, with the source's own. */
  private void extract(Path file, Stretch stretch, SourcePiece piece) throws IOException {
    Map<String, String> inPart = new HashMap<>();
    part.provenance().columns().forEach(column -> inPart.put(fold(column.name()), column.name()));
    List<Field<?>> select = new ArrayList<>();
    for (PartColumn column : piece.columns()) {
      Field<?> value =
          column.empty()
              ? column.type().nothing()
              : SqlFragments.column(requireNonNull(inPart.get(fold(column.name()))));
      select.add(value.as(DSL.name(column.name())));
    }
    select.add(inline(piece.sourceFile()).as(Part.SOURCE_FILE));
    try (DuckDbSession session = context.connect(piece.slice())) {
      Field<Object> stored = DSL.field(DSL.name("part", Part.SOURCE_FILE));
      QueryPart rows =
          DSL.sql(
              "(from {0} as part where {1} = {2})",
              SqlFragments.parquet(file.toString()), stored, inline(stretch.entry().sourceFile()));
      ParquetWriter.write(session, select, rows, piece.file(), piece.groupRows(file));
    }
  }
}

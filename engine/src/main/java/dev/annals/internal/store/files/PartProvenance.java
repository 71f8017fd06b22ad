package dev.annals.internal.store.files;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.annals.AnnalsException;
import dev.annals.Duplicates;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.PartFile;
import dev.annals.internal.sql.dictionary.ReadAsClass;
import dev.annals.internal.sql.dictionary.SourceCodes;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a part's footer says of it, as JSON under the key {@code annals}. The names of these
 * records' components are part of the store's format.
 *
 * @param id a UUID that is new each time that the part is written
 * @param columns the part's columns, without {@code source_file}
 * @param sources in the order of their rows
 * @param key the columns by which corrections replaced rows, if any did
 */
public record PartProvenance(
    int formatVersion,
    String id,
    Duplicates duplicates,
    List<Column> columns,
    List<SourceEntry> sources,
    @Nullable List<String> key) {
  public static final String KEY = "annals";

  private static final int LONG_JSON = 50_000;
  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  /**
   * A column, with DuckDB's name for its type. Only a source's own columns have the last three: how
   * a text file spelled its values, what its codes mean, and the class that it was read as.
   */
  public record Column(
      String name,
      String type,
      @Nullable String label,
      boolean empty,
      @Nullable CellSpelling spelling,
      @Nullable SourceCodes codes,
      @Nullable ReadAsClass intent) {
    public Column {
      codes = codes == null ? null : codes.shared();
    }

    public static Column of(PartColumn column) {
      return new Column(
          column.name(), column.type().name(), column.label(), column.empty(), null, null, null);
    }

    public Column withEmpty(boolean allNull) {
      return new Column(name, type, label, allNull, spelling, codes, intent);
    }

    /** Returns the column as the dictionary sees it, with its stored type and its codes. */
    public PartColumn described() {
      return new PartColumn(
          name,
          new StoredType(type),
          label,
          empty,
          requireNonNullElse(codes, SourceCodes.NONE),
          null);
    }

    private PartColumn read(long since) {
      return new PartColumn(
          name,
          new StoredType(type),
          label,
          empty,
          described().codes(),
          intent == null ? null : intent.addedAt(since));
    }
  }

  /**
   * One source of a part, and how many of its rows the part holds.
   *
   * @param sourceFile the value of {@code source_file} in its rows
   * @param kept how many of its rows the part holds
   * @param setAside whether the source also lies whole under {@code .annals}
   */
  public record SourceEntry(SourceRecord origin, String sourceFile, long kept, boolean setAside) {}

  /** The provenance in a footer, if Annals wrote the file. */
  public static Optional<PartProvenance> of(ParquetFooter footer, Path file) throws IOException {
    try {
      // Other tools copy a footer's values into files with other rows.
      return footer
          .value(KEY)
          .map(json -> parse(json, file))
          .filter(found -> found.describes(footer));
    } catch (JsonParseException e) {
      throw new IOException("its provenance is damaged", e);
    }
  }

  /** Whether the file is a part that Annals wrote. */
  public static boolean isPart(Path file) {
    try {
      return of(ParquetFooter.read(file), file).isPresent();
    } catch (IOException e) {
      return false;
    }
  }

  public static PartProvenance parse(String json) {
    // A short text has little to share, and a store may have thousands of them.
    return json.length() < LONG_JSON
        ? JSON.fromJson(json, PartProvenance.class)
        : JSON.fromJson(new SharingJsonReader(new StringReader(json)), PartProvenance.class);
  }

  /** Refuses what a later release wrote for that reason, even where it cannot be parsed. */
  private static PartProvenance parse(String json, Path file) {
    try {
      PartProvenance found = parse(json);
      StoreLayout.checkVersion(found.formatVersion(), file);
      return found;
    } catch (AnnalsException e) {
      throw e;
    } catch (RuntimeException e) {
      StoreLayout.checkVersion(JSON.fromJson(json, Version.class).formatVersion(), file);
      throw e;
    }
  }

  public static String json(Object value) {
    return JSON.toJson(value);
  }

  public long rows() {
    return sources.stream().mapToLong(SourceEntry::kept).sum();
  }

  /** The part as the dictionary sees it. */
  public Part part(@Nullable Integer year, Path file) {
    return new Part(
        year,
        PartFile.ofStore(file.toString()),
        id,
        rows(),
        described(),
        sources.stream()
            .filter(entry -> entry.origin().superseded() == null)
            .map(entry -> new Part.Run(entry.sourceFile(), entry.origin().period(), entry.kept()))
            .toList());
  }

  /** The columns, with what the sources of its rows say of each. */
  private List<PartColumn> described() {
    Map<String, List<PartColumn>> inSources = new HashMap<>();
    for (SourceEntry entry : sources) {
      if (entry.kept() > 0 || !entry.setAside()) {
        entry
            .origin()
            .columns()
            .forEach(
                column ->
                    inSources
                        .computeIfAbsent(fold(column.name()), name -> new ArrayList<>())
                        .add(column.read(entry.origin().since())));
      }
    }
    return columns.stream()
        .map(column -> joined(column, inSources.getOrDefault(fold(column.name()), List.of())))
        .toList();
  }

  private static PartColumn joined(Column column, List<PartColumn> namesakes) {
    return new PartColumn(
        column.name(),
        new StoredType(column.type()),
        column.label(),
        column.empty(),
        namesakes.stream().map(PartColumn::codes).reduce(SourceCodes::and).orElse(SourceCodes.NONE),
        ReadAsClass.common(
                namesakes.stream().filter(one -> column.empty() || !one.empty()).toList())
            .orElse(null));
  }

  private record Version(int formatVersion) {}

  private boolean describes(ParquetFooter footer) {
    List<String> names =
        Stream.concat(columns.stream().map(Column::name), Stream.of(Part.SOURCE_FILE)).toList();
    return rows() == footer.rows() && names.equals(footer.columnNames());
  }
}

package dev.annals.internal.use.query;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.read.parquet.ParquetColumns;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.PartFile;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Parquet file or partitioned folder that is not a register of a store, as parts. */
final class ForeignParts {

  private final String register;
  private final List<FoundSource> files;

  private ForeignParts(String register, List<FoundSource> files) {
    this.register = register;
    this.files = files;
  }

  static ForeignParts of(Path root) {
    List<FoundSource> files = parquetFiles(root);
    List<String> names = files.stream().map(FoundSource::register).distinct().toList();
    if (Files.isDirectory(new StoreLayout(root).state())) {
      throw new AnnalsException(
          root + " is a store. Name the folder of one of its registers: " + Phrases.some(names));
    }
    boolean ownName = Files.isDirectory(root) && !String.valueOf(root.getFileName()).contains("=");
    return new ForeignParts(
        names.size() == 1 && !ownName ? names.get(0) : String.valueOf(root.getFileName()), files);
  }

  static ForeignParts of(List<Path> paths) {
    Map<Path, FoundSource> files = new LinkedHashMap<>();
    paths.forEach(
        path -> parquetFiles(path).forEach(file -> files.putIfAbsent(file.location(), file)));
    if (files.isEmpty()) {
      throw new AnnalsException("no Parquet file was given");
    }
    return new ForeignParts(
        files.values().iterator().next().register(), List.copyOf(files.values()));
  }

  private static List<FoundSource> parquetFiles(Path path) {
    List<FoundSource> files =
        SourceFinder.list(path).stream()
            .filter(file -> file.kind().equals("parquet") && !file.holding().isPacked())
            .toList();
    if (files.isEmpty()) {
      throw new AnnalsException(path + " holds no Parquet. Convert its sources first");
    }
    return files;
  }

  String register() {
    return register;
  }

  List<Part> parts(DuckDbSession session) {
    List<Part> parts = new ArrayList<>();
    for (FoundSource file : files) {
      try {
        parts.add(part(session, file));
      } catch (IOException | AnnalsException e) {
        throw Phrases.about(file.path(), e);
      }
    }
    return parts;
  }

  private Part part(DuckDbSession session, FoundSource source) throws IOException {
    Path file = source.location();
    ParquetFooter footer = ParquetFooter.read(file);
    Map<String, @Nullable String> keys = new LinkedHashMap<>(source.placement().keys());
    Integer year = source.year();
    Optional<PartProvenance> provenance = PartProvenance.of(footer, file);
    if (provenance.isPresent() && keys.isEmpty()) {
      return provenance.get().part(year, file);
    }
    List<PartColumn> columns = new ArrayList<>(ParquetColumns.describe(session, file, footer));
    keys.keySet()
        .removeIf(key -> columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(key)));
    boolean holdsYear =
        year == null && columns.removeIf(column -> is(column, Part.YEAR, PlainClass.INTEGER));
    boolean holdsSourceFile =
        columns.removeIf(column -> is(column, Part.SOURCE_FILE, PlainClass.CHARACTER));
    keys.forEach(
        (key, value) -> columns.add(new PartColumn(key, StoredType.VARCHAR, null, value == null)));
    return new Part(
        year,
        new PartFile(file.toString(), keys, holdsYear, holdsSourceFile),
        file.toString(),
        footer.rows(),
        columns,
        List.of());
  }

  private static boolean is(PartColumn column, String name, PlainClass uniclass) {
    return column.name().equalsIgnoreCase(name) && column.type().uniclass() == uniclass;
  }
}

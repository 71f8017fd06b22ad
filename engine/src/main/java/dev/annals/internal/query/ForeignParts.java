package dev.annals.internal.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.AnnalsException;
import dev.annals.internal.discover.Discovery;
import dev.annals.internal.discover.Source;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.parquet.Footer;
import dev.annals.internal.read.parquet.ParquetColumns;
import dev.annals.internal.report.Words;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.PartFile;
import dev.annals.internal.store.Provenance;
import dev.annals.internal.store.StoreLayout;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Parquet file or partitioned folder that is not a register of a store, as parts. */
final class ForeignParts {
  private static final Pattern KEY_FOLDER = Pattern.compile("([^=]+)=(.*)");
  private static final Set<String> NO_VALUE = Set.of("NA", "NULL", "__HIVE_DEFAULT_PARTITION__");

  private final Path root;
  private final List<Source> files;

  ForeignParts(Path root) {
    this.root = root;
    files = Discovery.list(root).stream().filter(file -> file.kind().equals("parquet")).toList();
    if (files.isEmpty()) {
      throw new AnnalsException(root + " holds no Parquet file. Convert its sources first");
    }
    if (Files.isDirectory(new StoreLayout(root).state())) {
      throw new AnnalsException(
          root
              + " is a store. Name the folder of one of its registers: "
              + Words.some(files.stream().map(Source::register).distinct().toList()));
    }
  }

  String register() {
    boolean oneName = files.stream().map(Source::register).distinct().count() == 1;
    boolean ownName = Files.isDirectory(root) && !String.valueOf(root.getFileName()).contains("=");
    return oneName && !ownName ? files.get(0).register() : String.valueOf(root.getFileName());
  }

  List<Part> parts(Session session) {
    List<Part> parts = new ArrayList<>();
    for (Source file : files) {
      try {
        parts.add(part(session, file));
      } catch (IOException | AnnalsException e) {
        throw Words.about(file.path(), e);
      }
    }
    return parts;
  }

  private Part part(Session session, Source source) throws IOException {
    Path file = source.location();
    Footer footer = Footer.read(file);
    Map<String, @Nullable String> keys = keys(source.path());
    String folderYear = keys.remove(Part.YEAR);
    Integer year =
        folderYear != null && folderYear.matches("\\d{1,4}")
            ? Integer.valueOf(folderYear)
            : source.year();
    Optional<Provenance> provenance = Provenance.of(footer, file);
    if (provenance.isPresent() && keys.isEmpty()) {
      return provenance.get().part(year, file);
    }
    List<PartColumn> columns = new ArrayList<>(ParquetColumns.describe(session, file, footer));
    keys.keySet()
        .removeIf(key -> columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(key)));
    boolean holdsYear =
        year == null && columns.removeIf(column -> is(column, Part.YEAR, Plain.INTEGER));
    boolean holdsSourceFile =
        columns.removeIf(column -> is(column, Part.SOURCE_FILE, Plain.CHARACTER));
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

  private static boolean is(PartColumn column, String name, Plain uniclass) {
    return column.name().equalsIgnoreCase(name) && column.type().uniclass() == uniclass;
  }

  /** The columns that the folders between the root and the file give. */
  private Map<String, @Nullable String> keys(Path file) {
    Map<String, @Nullable String> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Path folder = file.getParent();
        folder != null && folder.startsWith(root);
        folder = folder.getParent()) {
      Matcher key = KEY_FOLDER.matcher(String.valueOf(folder.getFileName()));
      if (key.matches()) {
        String value = key.group(2).replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
        keys.put(key.group(1), NO_VALUE.contains(value) ? null : URLDecoder.decode(value, UTF_8));
      }
    }
    return keys;
  }
}

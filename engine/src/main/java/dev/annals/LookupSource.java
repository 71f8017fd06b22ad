package dev.annals;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A table of keys and values, for {@link DictionaryEditor#lookup}. Immutable. */
public final class LookupSource {
  private final Path path;
  private final String key;
  private final String value;
  private final ReadOptions reading;
  private final Map<String, String> filters;

  private LookupSource(
      Path path, String key, String value, ReadOptions reading, Map<String, String> filters) {
    this.path = path;
    this.key = key;
    this.value = value;
    this.reading = reading;
    this.filters = filters;
  }

  /**
   * Two columns of a table.
   *
   * @param path a file that Annals reads, the folder of a register, or the name of a register in
   *     the store that is edited
   */
  public static LookupSource of(Path path, String key, String value) {
    return new LookupSource(path, key, value, ReadOptions.defaults(), Map.of());
  }

  /** How a file is read. */
  public LookupSource withReading(ReadOptions options) {
    return new LookupSource(path, key, value, options, filters);
  }

  /** Only the rows in which a column has this value, such as one format of a SAS format table. */
  public LookupSource where(String column, String cell) {
    Map<String, String> more = new LinkedHashMap<>(filters);
    more.put(column, cell);
    return new LookupSource(path, key, value, reading, Collections.unmodifiableMap(more));
  }

  public Path path() {
    return path;
  }

  public String key() {
    return key;
  }

  public String value() {
    return value;
  }

  public ReadOptions reading() {
    return reading;
  }

  /** The value that each column must have. */
  public Map<String, String> filters() {
    return filters;
  }
}

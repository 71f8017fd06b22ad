package dev.annals;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys, such as people's numbers, whose rows {@link Selection#in} keeps. Immutable. */
public final class Cohort {
  private final String source;
  private final @Nullable Path path;
  private final String key;
  private final String column;
  private final ReadOptions reading;

  private Cohort(
      String source, @Nullable Path path, String key, String column, ReadOptions reading) {
    this.source = source;
    this.path = path;
    this.key = key;
    this.column = column;
    this.reading = reading;
  }

  /** The values of a column, in all years, of a register or defined table of the same store. */
  public static Cohort of(String table, String key) {
    return new Cohort(table, null, key, key, ReadOptions.defaults());
  }

  /** The values of a column of any file that Annals reads, or of a register's folder. */
  public static Cohort of(Path file, String key) {
    return new Cohort(file.toString(), file, key, key, ReadOptions.defaults());
  }

  /** Names the column that holds the keys in the selected register, if its name is another. */
  public Cohort matching(String ownColumn) {
    return new Cohort(source, path, key, ownColumn, reading);
  }

  /** How a file is read. */
  public Cohort withReading(ReadOptions options) {
    return new Cohort(source, path, key, column, options);
  }

  /** The table's name, or the file's path. */
  public String source() {
    return source;
  }

  /** The file or folder, unless the keys are in a table of the store. */
  public Optional<Path> path() {
    return Optional.ofNullable(path);
  }

  public String key() {
    return key;
  }

  /** The column of the selected register that is compared with the keys. */
  public String column() {
    return column;
  }

  public ReadOptions reading() {
    return reading;
  }
}

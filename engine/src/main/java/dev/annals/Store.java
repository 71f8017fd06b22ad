package dev.annals;

import java.nio.file.Path;
import java.util.List;
import javax.sql.DataSource;

/**
 * A store's database, open for reading, with users' own tables and views. While it is open no build
 * can update it; a {@link Register} has no such effect. Not for clients to implement.
 */
public interface Store extends AutoCloseable {
  /**
   * Its registers. The other methods also take the name of a {@linkplain DefinitionEditor defined
   * table}.
   */
  List<String> registers();

  /** The letter case of the uninames, as {@link BuildOptions#withUninames} last set it. */
  UninameCase uninames();

  /** What to know before trusting its answers, such as that a correction waits to be published. */
  List<Notice> notices();

  List<DictionaryEntry> dictionary(String register);

  /** Opens one of its registers, which stays open when the store is closed. */
  Register register(String register);

  /** Counts what a register holds, over all its years. */
  Profile profile(String register);

  /** The same for each year, oldest first. */
  List<Profile> profileByYear(String register);

  /**
   * The same for each month or quarter that the sources' names give. A year without any has one.
   */
  List<Profile> profileByPeriod(String register);

  /** A variable's commonest invalid values: at most {@code limit}, which is under a million. */
  List<Profile.InvalidValue> invalidValues(String register, String uniname, int limit);

  /** Writes one self-contained web page about all its registers. Its name must end in .html. */
  void report(Path page, ReportOptions options);

  /** A pool of read-only connections. */
  DataSource dataSource();

  /** Runs one statement. The caller closes the result. */
  QueryResult query(String sql);

  @Override
  void close();
}

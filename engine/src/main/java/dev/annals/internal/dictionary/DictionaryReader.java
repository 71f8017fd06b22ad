package dev.annals.internal.dictionary;

import static java.util.Objects.requireNonNullElse;
import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.internal.duckdb.Databases;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.report.Words;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.Uniclasses;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.store.Provenance;
import dev.annals.internal.store.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads the dictionary tables, with any edits that were made to them in SQL. */
public final class DictionaryReader {
  /**
   * What the tables hold of a register.
   *
   * @param years those of the parts that its views were made for
   */
  public record Recorded(
      Choices choices, List<@Nullable Integer> years, Map<String, Long> measurements) {
    public static final Recorded NOTHING = new Recorded(Choices.NONE, List.of(), Map.of());
  }

  private final Session session;
  private final boolean exists;

  public DictionaryReader(Session session, Path database) {
    this.session = session;
    this.exists = DictionarySchema.exists(session, database);
  }

  /** Opens a store's database, if it has one, for just long enough to read these registers. */
  public static Map<String, Recorded> copy(StoreLayout layout, Collection<String> registers) {
    if (!Files.exists(layout.database())) {
      return Map.of();
    }
    try (Session session = Databases.forReading(layout.database())) {
      DictionaryReader reader = new DictionaryReader(session, layout.database());
      return registers.stream().collect(Collectors.toMap(register -> register, reader::read));
    } catch (AnnalsException e) {
      throw Words.about(layout.database(), e);
    }
  }

  boolean exists() {
    return exists;
  }

  public List<String> registers() {
    return exists
        ? session.list(
            DSL.sql("select distinct register from dictionary.parts order by 1"),
            row -> row.getString(1))
        : List.of();
  }

  /** Whether the views were made for exactly the files that now lie in the store. */
  public boolean isCurrent(StoreLayout layout) throws IOException {
    if (!exists) {
      return false;
    }
    Map<String, List<Long>> described = new HashMap<>();
    session
        .list(
            DSL.sql("select file, bytes, modified from dictionary.parts"),
            row -> Map.entry(row.getString(1), List.of(row.getLong(2), row.getLong(3))))
        .forEach(part -> described.put(part.getKey(), part.getValue()));
    for (String register : layout.registerFolders()) {
      for (Path file : layout.partFiles(register).keySet()) {
        List<Long> stamp = described.remove(file.toString());
        if (stamp == null ? Provenance.isPart(file) : !stamp.equals(DictionaryWriter.stamp(file))) {
          return false;
        }
      }
    }
    return described.isEmpty();
  }

  public Recorded read(String register) {
    if (!exists) {
      return Recorded.NOTHING;
    }
    Map<String, Long> measurements = new HashMap<>();
    select(
            "question, answer",
            "measurements",
            register,
            "1",
            row -> Map.entry(row.getString(1), row.getLong(2)))
        .forEach(one -> measurements.put(one.getKey(), one.getValue()));
    List<Optional<Integer>> years =
        select("\"year\"", "parts", register, "1", row -> Optional.ofNullable(year(row)));
    return new Recorded(
        new Choices(variables(register), columns(register)),
        years.stream().map(year -> year.orElse(null)).toList(),
        measurements);
  }

  private List<Choices.KnownVariable> variables(String register) {
    return select(
        "uniname, uniclass, proposed, chosen, coverage",
        "variables",
        register,
        "\"position\", rowid",
        row -> {
          String uniname = row.getString(1);
          if (uniname == null || uniname.isBlank()) {
            throw new AnnalsException(
                "dictionary.variables has a variable of " + register + " without a uniname");
          }
          String uniclass = requireNonNullElse(row.getString(2), "").strip();
          String proposed = requireNonNullElse(row.getString(3), "");
          boolean chosen = !uniclass.isEmpty() && (row.getBoolean(4) || !uniclass.equals(proposed));
          return new Choices.KnownVariable(
              uniname,
              chosen ? uniclass : proposed,
              chosen ? parse(register, uniname, uniclass) : null,
              row.getDouble(5));
        });
  }

  /** A column follows its variable, renamed or deleted, unless it was itself given another. */
  private List<Choices.KnownColumn> columns(String register) {
    return session.list(
        DSL.sql(
            """
            select c."year", c.name, case when c.uniname is distinct from c.built_as then nullif(trim(c.uniname), '') else v.uniname end
            from dictionary.columns c left join dictionary.variables v on v.register = c.register and v.built_as = c.built_as
            where c.register = {0} and c.name is not null order by c.rowid
            """,
            inline(register)),
        row -> new Choices.KnownColumn(year(row), row.getString(2), row.getString(3)));
  }

  private <T> List<T> select(
      String columns, String table, String register, String order, Session.RowReader<T> reader) {
    return session.list(
        DSL.sql(
            "select " + columns + " from {0} where register = {1} order by " + order,
            DSL.name(DictionarySchema.NAME, table),
            inline(register)),
        reader);
  }

  private static @Nullable Integer year(ResultSet row) throws SQLException {
    return (Integer) row.getObject(1);
  }

  private static Uniclass parse(String register, String uniname, String text) {
    return Uniclasses.parse(text)
        .orElseThrow(
            () ->
                new AnnalsException(
                    "dictionary.variables gives "
                        + register
                        + "."
                        + uniname
                        + " the unknown class '"
                        + text
                        + "'."
                        + Words.nearest(text, Uniclasses.examples())
                        + " Correct it with SQL"));
  }
}

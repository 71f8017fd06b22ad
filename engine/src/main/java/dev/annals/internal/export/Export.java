package dev.annals.internal.export;

import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.Selection;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.formats.Formats;
import dev.annals.internal.parquet.ParquetWriter;
import dev.annals.internal.report.Words;
import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.views.RegisterViews;
import dev.annals.internal.store.Provenance;
import dev.annals.internal.store.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Some columns and rows of a register, whose views the session has.
 *
 * @param years the years that are wanted
 * @param filter what else the rows must meet, if anything
 */
public record Export(
    Session session,
    Dictionary dictionary,
    List<String> columns,
    Condition years,
    @Nullable Condition filter) {
  private static final int BYTES_PER_CELL = 8;

  private record Result(long rows, long invalidCells) implements Selection.Exported {}

  /** The extension says how; a path without one is a folder of years. */
  public Selection.Exported to(Path path, boolean overwrite) {
    refuseStoreFiles(path);
    long rows =
        session.number("select count(*) from ({0})", select(List.of(inline(1)), DSL.noCondition()));
    switch (Formats.extension(path)) {
      case ".parquet", ".parq" ->
          new Output(path, overwrite).write(draft -> parquet(fields(), DSL.noCondition(), draft));
      case ".csv" -> new Output(path, overwrite).write(this::csv);
      case ".duckdb" -> new Output(path, overwrite).write(this::database);
      case "" -> partitioned(path, overwrite);
      default ->
          throw new AnnalsException(
              path
                  + ": Annals exports to .parquet, .csv and .duckdb files, and to a folder, whose"
                  + " name has no extension");
    }
    return new Result(rows, session.number("select count(*) from ({0})", invalid()));
  }

  private void parquet(List<? extends Field<?>> fields, Condition rows, Path file) {
    ParquetWriter.write(
        session,
        select(fields, rows),
        file,
        ParquetWriter.groupRows(fields.size(), (long) BYTES_PER_CELL * fields.size()));
  }

  /** Text is quoted, so that NA and the empty text stay text. A whole double has no ".0". */
  private void csv(Path file) {
    List<Field<?>> fields = new ArrayList<>();
    List<Field<?>> quoted = new ArrayList<>();
    for (String column : columns) {
      Optional<Uniclass> uniclass = dictionary.variable(column).map(Variable::uniclass);
      boolean isDouble = uniclass.map(c -> c.type().equals(StoredType.DOUBLE)).orElse(false);
      fields.add(
          isDouble
              ? new Cell(Sql.column(column), StoredType.DOUBLE)
                  .as(Plain.CHARACTER)
                  .as(DSL.name(column))
              : Sql.column(column));
      if (uniclass
          .map(c -> c.type().equals(StoredType.VARCHAR) || c instanceof Uniclass.Factor)
          .orElse(false)) {
        quoted.add(Sql.column(column));
      }
    }
    QueryPart quoting =
        quoted.isEmpty() ? DSL.sql("") : DSL.sql(", force_quote ({0})", DSL.list(quoted));
    session.execute(
        "copy ({0}) to {1} (format csv, header true{2})",
        select(fields, DSL.noCondition()), inline(file.toString()), quoting);
  }

  private void database(Path file) {
    String catalog = "export_" + UUID.randomUUID();
    session.execute("attach {0} as {1}", inline(file.toString()), DSL.name(catalog));
    try {
      new ExportedDatabase(session, catalog, dictionary, columns)
          .write(select(fields(), DSL.noCondition()), filter == null ? invalid() : null);
    } finally {
      session.execute("detach {0}", DSL.name(catalog));
    }
  }

  /** Every file has the same columns, and its year is in its folder's name alone. */
  private void partitioned(Path folder, boolean overwrite) {
    List<Field<Object>> fields =
        columns.stream().filter(column -> !column.equals(Part.YEAR)).map(Sql::column).toList();
    if (fields.isEmpty()) {
      throw new AnnalsException("a folder of years needs a column beside the year");
    }
    Field<Object> year = Sql.column(Part.YEAR);
    List<Optional<Integer>> present =
        session.list(
            DSL.sql("select distinct * from ({0})", select(List.of(year), DSL.noCondition())),
            row -> Optional.ofNullable((Integer) row.getObject(1)));
    new YearFolders(folder, overwrite)
        .write(
            present,
            (one, file) ->
                parquet(
                    fields, one.isPresent() ? year.eq(inline(one.get())) : year.isNull(), file));
  }

  private List<Field<Object>> fields() {
    return columns.stream().map(Sql::column).toList();
  }

  private QueryPart select(List<? extends Field<?>> fields, Condition more) {
    return DSL.select(fields)
        .from(DSL.name(dictionary.register()))
        .where(years.and(more).and(filter == null ? DSL.noCondition() : filter));
  }

  private QueryPart invalid() {
    return DSL.select(DSL.asterisk())
        .from(DSL.name(RegisterViews.INVALID, dictionary.register()))
        .where(years)
        .and(Sql.column("uniname").in(columns.stream().map(DSL::inline).toList()));
  }

  private void refuseStoreFiles(Path path) {
    Path target = StoreLayout.at(path).root();
    for (Path folder = target;
        folder != null && folder.getParent() != null;
        folder = folder.getParent()) {
      StoreLayout store = new StoreLayout(folder.getParent());
      Path own = folder;
      boolean isOwn =
          own.equals(store.database()) || own.equals(store.state()) || isRegister(store, own);
      if (Files.isDirectory(store.state()) && isOwn) {
        throw new AnnalsException(
            path + " belongs to the store " + store.root() + ". Export to another place");
      }
    }
    if (dictionary.parts().stream()
        .anyMatch(part -> Path.of(part.file().path()).startsWith(target))) {
      throw new AnnalsException(
          path + " holds the register's own Parquet. Export to another place");
    }
  }

  private static boolean isRegister(StoreLayout store, Path folder) {
    try {
      return Files.isDirectory(store.state())
          && store.partFiles(folder.getFileName().toString()).keySet().stream()
              .anyMatch(Provenance::isPart);
    } catch (IOException e) {
      throw Words.about(folder, e);
    }
  }
}

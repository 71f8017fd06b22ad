package dev.annals.internal.use.query;

import static java.util.Objects.requireNonNullElse;
import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.source.read.parquet.ParquetColumns;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.UniclassParser;
import dev.annals.internal.sql.defined.DefinedTable;
import dev.annals.internal.sql.defined.TableColumn;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.PartFile;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Writes defined tables out as registers, with a Parquet file a year, for the code that scans a
 * register's parts many times. The files lie inside the store, and closing deletes them.
 */
final class DefinedSnapshots implements AutoCloseable {
  private static final int MOST_YEARS = 500;

  private final StoreLayout layout;
  private final @Nullable Path folder;
  private final DuckDbSession session;
  private final StoreCatalog catalog;

  DefinedSnapshots(StoreLayout layout, MemoryBudget budget) {
    this.layout = layout;
    this.folder = layout.spill();
    this.session = DuckDbOpener.inMemory(layout.spill());
    try {
      budget.limit(session, budget.threads());
      session.execute("set preserve_insertion_order = false");
      this.catalog = new StoreCatalog(layout, session);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  StoreCatalog catalog() {
    return catalog;
  }

  /** Whether the store has a place for the files. */
  boolean canTake() {
    return folder != null;
  }

  /** Runs a defined table's SELECT once, and returns the dictionary of its rows. */
  RegisterDictionary take(String name) {
    OpenDefinition definition = OpenDefinition.of(catalog, name);
    if (folder == null) {
      throw new AnnalsException(
          "to count its cells, the defined table "
              + name
              + " is written to "
              + layout.state()
              + " for a while, and you cannot write there. Export it, and build a store of that");
    }
    definition.createViews(session);
    try {
      DefinedTable table = definition.table();
      List<Part> parts = parts(table, Files.createDirectories(folder));
      return RegisterDictionary.of(
          name, parts, choices(table, parts), new ScanningProbe(session, Map.of()));
    } catch (IOException e) {
      throw Phrases.about(folder, e);
    }
  }

  @Override
  public void close() {
    session.close();
    if (folder != null) {
      try {
        FolderRemoval.delete(folder);
      } catch (IOException e) {
        throw Phrases.about(folder, e);
      }
    }
  }

  private List<Part> parts(DefinedTable table, Path into) throws IOException {
    Path all = write(DSL.sql("from {0}", DSL.name(table.name())), into);
    List<@Nullable Integer> years = table.has(Part.YEAR) ? years(table, all) : List.of();
    if (years.size() < 2) {
      return List.of(part(table, years.isEmpty() ? null : years.get(0), all));
    }
    List<Part> parts = new ArrayList<>();
    for (Integer year : years) {
      QueryPart rows =
          DSL.sql(
              "from {0} where \"year\" is not distinct from {1}",
              SqlFragments.parquet(all.toString()), inline(year, Integer.class));
      parts.add(part(table, year, write(rows, into)));
    }
    Files.delete(all);
    return parts;
  }

  private List<@Nullable Integer> years(DefinedTable table, Path file) {
    List<@Nullable Integer> years =
        session.<@Nullable Integer>list(
            DSL.sql(
                "select distinct \"year\" from {0} limit {1}",
                SqlFragments.parquet(file.toString()), inline(MOST_YEARS + 1)),
            row -> (Integer) row.getObject(1));
    if (years.size() > MOST_YEARS
        || years.stream().anyMatch(year -> year != null && (year < 0 || year > 9999))) {
      throw new AnnalsException(
          "the column year of "
              + table.name()
              + " must hold at most "
              + MOST_YEARS
              + " years, from 0 to 9999. If it is something else, rename it with AS");
    }
    return years;
  }

  private Path write(QueryPart rows, Path into) {
    Path file = into.resolve(UUID.randomUUID() + ".parquet");
    session.execute("copy ({0}) to {1} (format parquet)", rows, inline(file.toString()));
    return file;
  }

  private Part part(DefinedTable table, @Nullable Integer year, Path file) throws IOException {
    ParquetFooter footer = ParquetFooter.read(file);
    List<PartColumn> columns = new ArrayList<>(ParquetColumns.describe(session, file, footer));
    columns.removeIf(column -> List.of(Part.YEAR, Part.SOURCE_FILE).contains(column.name()));
    return new Part(
        year,
        new PartFile(file.toString(), Map.of(), false, table.has(Part.SOURCE_FILE)),
        file.toString(),
        footer.rows(),
        columns,
        List.of());
  }

  /** Returns the choices that keep each column's name, place, class and labels. */
  private static Choices choices(DefinedTable table, List<Part> parts) {
    List<Choices.KnownVariable> variables = new ArrayList<>();
    List<Choices.KnownColumn> columns = new ArrayList<>();
    for (TableColumn column : table.columns().stream().filter(TableColumn::isVariable).toList()) {
      String uniclass = column.uniclass().text();
      variables.add(
          new Choices.KnownVariable(
              column.name(),
              UniclassParser.parse(uniclass).isPresent() ? uniclass : null,
              requireNonNullElse(column.label(), "")));
      parts.forEach(
          part -> columns.add(new Choices.KnownColumn(part.year(), column.name(), column.name())));
    }
    return new Choices(variables, true, columns, table.labelChoices().lists());
  }
}

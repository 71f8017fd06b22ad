package dev.annals.internal.use.query;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static org.jooq.impl.DSL.inline;

import dev.annals.BuildOptions;
import dev.annals.Cohort;
import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.LinkComparison;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.store.convert.ProgressMeter;
import dev.annals.internal.store.convert.ScratchConverter;
import dev.annals.internal.store.convert.WorkerPool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Reads a cohort's keys into a session, as the values to compare with a register's column. */
record CohortKeys(Cohort cohort, KeyColumn own, DuckDbSession session, SummaryBuilder summary) {

  /** One side of the comparison. */
  record KeyColumn(String name, Uniclass uniclass) {
    /** Finds a column of a table, in any letter case. */
    static KeyColumn of(RegisterDictionary table, String name) {
      List<Field<?>> fields = List.of(new RegisterTable(table).fields());
      String found =
          Phrases.named(name, fields, Field::getName, table.register() + " has no column")
              .getName();
      Uniclass added = found.equals(Part.YEAR) ? PlainClass.INT32 : PlainClass.CHARACTER;
      return new KeyColumn(
          found, table.asShown().variable(found).map(Variable::uniclass).orElse(added));
    }

    StoredCell cell() {
      return uniclass instanceof Uniclass.Factor
          ? StoredCell.text(StoredType.VARCHAR.cast(SqlFragments.column(name)))
          : new StoredCell(SqlFragments.column(name), uniclass.type());
    }
  }

  /**
   * Reads the keys of a file, or of a register's folder.
   *
   * @param scratch a folder that does not exist, and that is deleted again
   */
  KeySet ofPath(Path path, Path scratch, Name set) {
    try {
      try {
        Files.createDirectories(scratch);
        return Files.isDirectory(path) ? ofFolder(path, scratch, set) : ofFile(path, scratch, set);
      } finally {
        FolderRemoval.delete(scratch);
      }
    } catch (IOException | UnreadableSource | DatabaseException e) {
      throw Phrases.about(path, e);
    }
  }

  /** Reads the keys from a column of some rows, and refuses a class that cannot match. */
  KeySet ofRows(QueryPart rows, KeyColumn theirs, Name set) {
    LinkComparison comparison = comparison(theirs);
    QueryPart values =
        DSL.sql(
            "select {0} as v, count(*) as cells from {1} where {2} group by all",
            comparison.comparable(theirs.cell()), rows, theirs.cell().isPresent());
    session.execute("create temp table {0} as {1}", set, values);
    KeySet keys = KeySet.of(session, set, comparison.comparable(own.cell()));
    tell(keys, theirs, session.number("select sum(cells) from {0} where v is null", set));
    return keys;
  }

  private KeySet ofFile(Path file, Path scratch, Name set) throws IOException {
    try (ReadContext context = new ReadContext(scratch);
        WorkerPool threads = new WorkerPool(context.threads())) {
      ProgressMeter meter = new ProgressMeter(BuildOptions.defaults().progress(), 1);
      ScratchConverter.Converted table =
          new ScratchConverter(context, threads, meter, cohort.reading())
              .convert(SourceFinder.one(file));
      table.notices().forEach(notice -> summary.tell(notice.about(file)));
      String name = Phrases.named(cohort.key(), table.names(), n -> n, file + " has no column");
      PartColumn column = table.columns().get(table.names().indexOf(name));
      Uniclass uniclass = classOf(column);
      QueryPart rows =
          DSL.sql(
              "(select {0} as {1} from {2})",
              column.cell().as(uniclass),
              DSL.name(name),
              SqlFragments.parquet(table.file().toString()));
      return ofRows(rows, new KeyColumn(name, uniclass), set);
    }
  }

  private Uniclass classOf(PartColumn column) {
    if (column.empty()) {
      // A column without a value has no class of its own to clash with.
      return own.cell().type().uniclass();
    }
    return column.uniclass() instanceof Uniclass.Factor ? PlainClass.CHARACTER : column.uniclass();
  }

  private KeySet ofFolder(Path folder, Path scratch, Name set) {
    String file = scratch.resolve("keys.parquet").toString();
    try (OpenRegister other = (OpenRegister) RegisterOpener.read(folder);
        DuckDbSession reading = other.connect()) {
      KeyColumn theirs = KeyColumn.of(other.described(), cohort.key());
      reading.execute(
          "copy (select distinct {0} from {1}) to {2} (format parquet)",
          DSL.name(theirs.name()), DSL.name(other.name()), inline(file));
      return ofRows(SqlFragments.parquet(file), theirs, set);
    }
  }

  private LinkComparison comparison(KeyColumn theirs) {
    return LinkComparison.of(own.uniclass(), theirs.uniclass())
        .orElseThrow(
            () ->
                new NoticeException(
                    failure(
                        "cohort-classes-differ",
                        sides(theirs),
                        ", so no value can match. Give them one class with dictionary class, or"
                            + " read a file's column with --col-types")));
  }

  private void tell(KeySet keys, KeyColumn theirs, long unfit) {
    String source = cohort.source();
    summary.tell(
        keys.size() == 0
            ? warning("empty-cohort", source, " has no ", theirs.name(), " that a row can match")
            : note("cohort-size", source, " has ", Phrases.count(keys.size(), "key")));
    if (own.cell().type().isNumber() != theirs.cell().type().isNumber()) {
      summary.tell(
          note(
              "keys-as-numbers",
              sides(theirs),
              ", so they are compared as numbers: 0101 matches 101"));
    }
    if (unfit > 0) {
      summary.tell(
          warning(
              "keys-that-cannot-match",
              sides(theirs),
              ", which has ",
              Phrases.count(unfit, "cell"),
              " that no row can match"));
    }
  }

  private String sides(KeyColumn theirs) {
    return "%s is %s here, and %s is %s in %s"
        .formatted(
            own.name(),
            own.uniclass().text(),
            theirs.name(),
            theirs.uniclass().text(),
            cohort.source());
  }
}

package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.MarkedText.quoted;
import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.base.parquet.ParquetSplicer;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Future;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Divides a piece among the years of one of its columns, and keeps the order of each year's rows.
 * The piece is decoded once, a batch of rows at a time, however many years it has.
 */
final class YearDivider {
  private static final int GROUPS_IN_A_BATCH = 3;

  /** A name that no column of a piece has, since a source's own {@code year} is renamed. */
  private static final Field<?> SPARE = SqlFragments.column(Part.YEAR);

  private final ReadContext context;
  private final WorkerPool threads;

  YearDivider(ReadContext context, WorkerPool threads) {
    this.context = context;
    this.threads = threads;
  }

  /**
   * Returns a new scratch file for each year's rows. The piece's own file is left as it is.
   *
   * @param named the part that the source's name gives
   * @throws UnreadableSource if most of the column's values are not years or dates
   */
  SortedMap<PartKey, SourcePiece> divide(
      SourcePiece whole, PartKey named, YearColumn column, SummaryBuilder summary)
      throws IOException {
    SourceRecord origin = whole.origin();
    SourceRecord.Division division =
        new SourceRecord.Division(
            origin.id(),
            column.column().name(),
            named.year(),
            origin.period(),
            origin.delivery(),
            origin.rows());
    List<PartKey> keys = survey(whole, named, column, summary);
    SortedMap<PartKey, Path> files = new TreeMap<>();
    if (keys.size() <= 1) {
      files.put(
          keys.isEmpty() ? named : keys.get(0), Files.copy(whole.file(), context.scratchFile()));
    } else if (whole.isWide() || whole.asPart().hidesRowNumber()) {
      files.putAll(writeEach(whole, keys, whole.rows(), column.year()));
    } else {
      files.putAll(writeInBatches(whole, named.register(), column));
    }
    SortedMap<PartKey, SourcePiece> shares = new TreeMap<>();
    for (Map.Entry<PartKey, Path> file : files.entrySet()) {
      ParquetFooter footer = ParquetFooter.read(file.getValue());
      Set<String> empty = footer.emptyColumns();
      List<PartProvenance.Column> columns =
          origin.columns().stream().map(one -> one.withEmpty(empty.contains(one.name()))).toList();
      shares.put(
          file.getKey(),
          new SourcePiece(
              origin.share(division, footer.rows(), columns), file.getValue(), whole.sourceFile()));
    }
    long divided = shares.values().stream().mapToLong(share -> share.origin().rows()).sum();
    if (divided != origin.rows()) {
      throw new IllegalStateException(
          "the source has " + origin.rows() + " rows, and its years got " + divided);
    }
    return shares;
  }

  /** The rows of one year, and how many of them have a value in the column. */
  private record YearCount(
      @Nullable Integer year, long rows, long values, @Nullable String example) {}

  private List<PartKey> survey(
      SourcePiece whole, PartKey named, YearColumn column, SummaryBuilder summary) {
    List<YearCount> counts;
    try (DuckDbSession session = context.connect(whole.origin().rows() * Long.BYTES)) {
      counts =
          session.list(
              DSL.sql(
                  "select {0}, sum({5})::bigint, coalesce(sum({5}) filter ({1}), 0)::bigint,"
                      + " min({2}) filter ({1}) from (select {3}, count(*) from {4} group by 1) as"
                      + " cells({3}, {5}) group by 1",
                  column.year(),
                  column.cell().isPresent(),
                  column.cell().as(PlainClass.CHARACTER),
                  column.cell().value(),
                  whole.rows(),
                  SPARE),
              row ->
                  new YearCount(
                      (Integer) row.getObject(1),
                      row.getLong(2),
                      row.getLong(3),
                      row.getString(4)));
    }
    long dated =
        counts.stream().filter(count -> count.year() != null).mapToLong(YearCount::rows).sum();
    counts.stream()
        .filter(count -> count.year() == null)
        .forEach(undated -> tellOfUndated(undated, dated, column, summary));
    return counts.stream()
        .map(count -> new PartKey(named.register(), count.year()))
        .sorted()
        .toList();
  }

  private static void tellOfUndated(
      YearCount undated, long dated, YearColumn column, SummaryBuilder summary) {
    String name = column.nameInFile();
    MarkedText strays =
        MarkedText.of(
            Phrases.count(undated.values(), "value") + " of " + name + ", such as ",
            quoted(String.valueOf(undated.example())),
            (undated.values() == 1 ? ", is" : ", are")
                + " no year or date from "
                + YearColumn.FIRST
                + " to "
                + YearColumn.LAST);
    if (undated.values() > dated) {
      throw new NoticeException(
          failure(
              "not-years",
              "it cannot be divided among years: ",
              strays,
              ". If they count days or have two-digit years, give the class, as in --col-types '"
                  + name
                  + "=date(sas)' or '"
                  + name
                  + "=date(%d/%m/%y)'"));
    }
    summary.tell(
        undated.values() > 0
            ? warning("not-years", strays, ". Those rows are undated")
            : note(
                "undated-rows",
                "no value of "
                    + name
                    + " in "
                    + Phrases.count(undated.rows(), "row")
                    + ", which the undated part holds"));
  }

  /** Each batch is sorted by year, so that writing one year skips most of the others' rows. */
  private Map<PartKey, Path> writeInBatches(SourcePiece whole, String register, YearColumn column)
      throws IOException {
    Map<PartKey, List<Path>> batches = new TreeMap<>();
    Name table = DSL.name("batch_" + UUID.randomUUID());
    long size = (long) GROUPS_IN_A_BATCH * whole.groupRows(whole.file());
    try (DuckDbSession session = context.connectSerially()) {
      for (long first = 0; first < whole.origin().rows(); first += size) {
        session.execute(
            "create table {0} as select * exclude (file_row_number), {1} as {2} from {3} where"
                + " file_row_number between {4} and {5} order by {2}, file_row_number",
            table,
            column.year(),
            SPARE,
            SqlFragments.numberedParquet(whole.file().toString()),
            inline(first),
            inline(first + size - 1));
        try {
          List<PartKey> keys =
              session.list(
                  DSL.sql("select distinct {0} from {1}", SPARE, table),
                  row -> new PartKey(register, (Integer) row.getObject(1)));
          writeEach(whole, keys, table, SPARE)
              .forEach(
                  (key, file) -> batches.computeIfAbsent(key, any -> new ArrayList<>()).add(file));
        } finally {
          session.execute("drop table {0}", table);
        }
      }
    }
    Map<PartKey, Path> files = new TreeMap<>();
    for (Map.Entry<PartKey, List<Path>> ofYear : batches.entrySet()) {
      files.put(ofYear.getKey(), splice(ofYear.getValue()));
    }
    return files;
  }

  private Map<PartKey, Path> writeEach(
      SourcePiece whole, List<PartKey> keys, QueryPart rows, Field<?> year) throws IOException {
    List<Field<?>> select = new ArrayList<>();
    whole
        .columns()
        .forEach(
            column -> select.add(SqlFragments.column(column.name()).as(DSL.name(column.name()))));
    select.add(inline(whole.sourceFile()).as(Part.SOURCE_FILE));
    int groupRows = whole.groupRows(whole.file());
    Map<PartKey, Future<Path>> started = new TreeMap<>();
    for (PartKey key : keys) {
      QueryPart ofYear =
          DSL.sql(
              "(from {0} where {1} is not distinct from {2})",
              rows, year, inline(key.year(), Integer.class));
      started.put(key, threads.submit(() -> write(select, ofYear, groupRows)));
    }
    try {
      Map<PartKey, Path> files = new TreeMap<>();
      for (Map.Entry<PartKey, Future<Path>> task : started.entrySet()) {
        files.put(task.getKey(), WorkerPool.await(task.getValue()));
      }
      return files;
    } finally {
      started.values().forEach(WorkerPool::awaitQuietly);
    }
  }

  private Path write(List<Field<?>> select, QueryPart rows, int groupRows) throws IOException {
    Path file = context.scratchFile();
    try (DuckDbSession session = context.connectSerially()) {
      ParquetWriter.write(session, select, rows, file, groupRows);
    }
    return file;
  }

  private static Path splice(List<Path> files) throws IOException {
    try (ParquetSplicer splice = new ParquetSplicer(files.get(0))) {
      for (Path file : files.subList(1, files.size())) {
        splice.absorb(file);
      }
      splice.finish();
    }
    return files.get(0);
  }
}

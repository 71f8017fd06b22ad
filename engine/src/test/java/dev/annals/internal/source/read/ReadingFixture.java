package dev.annals.internal.source.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.store.convert.ReadingWriter;
import dev.annals.internal.store.convert.WorkerPool;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Reads one file as a build would, but into the table {@code t} and with no store. */
public abstract class ReadingFixture {
  @TempDir private static Path scratch;
  private static ReadContext context;
  private static WorkerPool threads;

  @TempDir private Path folder;
  private Path file;
  private Path written;

  @BeforeAll
  static void openDatabase() {
    context = new ReadContext(scratch);
    threads = new WorkerPool(2);
  }

  @AfterAll
  static void closeDatabase() {
    threads.close();
    context.close();
  }

  /** Writes the file to read, with a line for each argument. */
  protected void text(String name, String... lines) throws IOException {
    bytes(name, (String.join("\n", lines) + "\n").getBytes(UTF_8));
  }

  protected void bytes(String name, byte[] content) throws IOException {
    file = Files.write(folder.resolve(name), content);
  }

  protected void sas(String name, SasWriter writer) throws IOException {
    file = writer.write(folder.resolve(name));
  }

  protected String read() throws IOException {
    return read(Map.of());
  }

  /** Reads the last file written with the named options. Returns its warnings, one on each line. */
  protected String read(Map<String, ?> options) throws IOException {
    try (SourceReading reading = open(options)) {
      return load(reading).stream().map(UserNotice::text).collect(joining("\n"));
    }
  }

  /** Returns the message with which the last file written is refused. */
  protected String refusal() {
    return Assertions.assertThrows(UnreadableSource.class, this::read).getMessage();
  }

  protected SourceReading open(Map<String, ?> options) throws IOException {
    SourceFormat format = FormatRegistry.require(file);
    SourceInput input = new SourceInput(file, file.getFileName().toString(), List.of());
    return FormatRegistry.open(
        format,
        input,
        ReadSettings.DEFAULT.with(ReadSetting.options(options), file, null),
        context);
  }

  /** Fills the table from the Parquet file that a build would write. Returns the warnings. */
  protected List<UserNotice> load(SourceReading reading) throws IOException {
    load(writer().write(reading, ReadingFixture::named, bytes -> {}));
    List<UserNotice> warnings = new ArrayList<>(reading.warnings());
    warnings.addAll(ColumnNames.of(reading.columns(), ReadSettings.DEFAULT).warnings());
    return warnings;
  }

  /** Fills the table the long way: after a survey, and through DuckDB's writer. */
  protected void loadBySql(SourceReading reading) throws IOException {
    reading.survey();
    load(writer().writeBySql(reading, ReadingFixture::named, bytes -> {}));
  }

  /** Whether the table was last filled from Annals' own pages. */
  protected boolean wasPaged() throws IOException {
    return ParquetFooter.read(written).metadata().getCreated_by().startsWith("Annals");
  }

  /** The Parquet file from which the table was last filled, as SQL. */
  protected String writtenFile() {
    return "read_parquet(" + DSL.inline(written.toString()) + ")";
  }

  private void load(Path parquet) {
    written = parquet;
    try (DuckDbSession session = context.connectSerially()) {
      session.execute(
          "create or replace table t as from read_parquet({0})", DSL.inline(parquet.toString()));
    }
  }

  private static ReadingWriter writer() {
    return new ReadingWriter(context, threads);
  }

  private static ReadingWriter.FileColumns named(List<SourceColumn> columns) {
    return new ReadingWriter.FileColumns(
        ColumnNames.of(columns, ReadSettings.DEFAULT).names(), List.of());
  }

  /** The table's types, its number of rows, and a checksum of their cells and order. */
  protected List<String> checksum() {
    List<String> lines = new ArrayList<>(query("select column_type from (describe t)"));
    lines.addAll(query("select count(*), sum(hash(rowid, t::varchar)) from t"));
    return lines;
  }

  /** Returns each row as its cells joined by "|". */
  protected List<String> query(String sql) {
    try (DuckDbSession session = context.connectSerially()) {
      return session.list(
          DSL.sql(sql),
          row -> {
            StringJoiner line = new StringJoiner("|");
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
              line.add(row.getString(i));
            }
            return line.toString();
          });
    }
  }

  /** Returns the types of these columns on one line, and then the rows. */
  protected List<String> typed(String columns, String from) {
    String select = "select " + columns + " from " + from;
    List<String> lines = new ArrayList<>();
    lines.add(String.join("|", query("select column_type from (describe " + select + ")")));
    lines.addAll(query("select columns(*)::varchar from (" + select + ")"));
    return lines;
  }
}

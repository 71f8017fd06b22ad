package dev.annals.internal.harmonise;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.Notice;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.checks.WrittenAssignments;
import dev.annals.internal.harmonise.edits.DerivationEdits;
import dev.annals.internal.harmonise.edits.SingleRegisterEdit;
import dev.annals.internal.harmonise.edits.VariableEdits;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.harmonise.notices.DictionaryNotices;
import dev.annals.internal.harmonise.tables.BuildSnapshot;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.harmonise.workbook.WorkbookExport;
import dev.annals.internal.harmonise.workbook.WorkbookImport;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.PartFile;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.views.RegisterViews;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.testing.EditedWorkbook;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/**
 * A register {@code t} of real Parquet files, which is edited without a store or a database file.
 */
abstract class RegisterFixture {
  static DuckDbSession session;

  @TempDir Path folder;

  final List<Part> parts = new ArrayList<>();
  private StoredDictionary stored = StoredDictionary.NOTHING;
  RegisterDictionary dictionary;
  SummaryBuilder told;

  @BeforeAll
  static void open() {
    session = DuckDbOpener.inMemory(null);
  }

  @AfterAll
  static void close() {
    session.close();
  }

  /** Delivers the rows of a query as the year's part, and returns what a build would tell. */
  String part(int year, String query) {
    return part(year, "t" + year + ".csv", query);
  }

  String part(int year, String source, String query) {
    addPart(year, source, query);
    return revise(null);
  }

  /** Adds a part that the next build or edit finds. */
  void addPart(int year, String source, String query) {
    String id = UUID.randomUUID().toString();
    Path place = folder.resolve(id).resolve("year=" + year);
    assertThat(place.toFile().mkdirs()).isTrue();
    String file = place.resolve("part-0.parquet").toString();
    session.execute(
        "copy (select *, {0} as source_file from ({1})) to {2}",
        inline(source), DSL.raw(query), inline(file));
    List<PartColumn> columns =
        session.list(
            DSL.sql(
                "select column_name, column_type, null_percentage = 100 from (summarize {0})",
                DSL.raw(query)),
            row ->
                new PartColumn(
                    row.getString(1), new StoredType(row.getString(2)), null, row.getBoolean(3)));
    long rows = session.number("select count(*) from {0}", SqlFragments.parquet(file));
    parts.removeIf(part -> Objects.equals(part.year(), year));
    parts.add(
        new Part(
            year,
            PartFile.ofStore(file),
            id,
            rows,
            columns,
            List.of(new Part.Run(source, null, rows))));
  }

  String edit(Function<RegisterDictionary, Choices> change) {
    return revise(
        new SingleRegisterEdit(
            "t", (current, report) -> change.apply(current), ChoicePlaces.UNKNOWN));
  }

  String set(String uniname, @Nullable String uniclass, @Nullable String newName) {
    return edit(
        current ->
            VariableEdits.set(
                current, uniname, new VariableEdits.Settings(uniclass, newName, null)));
  }

  String derive(String... lines) {
    WrittenAssignments written = WrittenAssignments.ofLines(List.of(lines));
    return revise(
        new SingleRegisterEdit(
            "t",
            (current, report) -> DerivationEdits.add(current, written.assignments()),
            written));
  }

  EditedWorkbook export() throws IOException {
    WorkbookExport.write(dictionary, List.of(), folder.resolve("t.xlsx"));
    return new EditedWorkbook(folder.resolve("t.xlsx"));
  }

  String apply(EditedWorkbook book) throws IOException {
    return revise(WorkbookImport.read(book.save()));
  }

  /** Returns the message with which an edit is refused. */
  static String refusal(ThrowableAssert.ThrowingCallable edit) {
    return assertThatThrownBy(edit).isInstanceOf(AnnalsException.class).actual().getMessage();
  }

  /** Returns the rows of a query on the register's views, each with its cells joined by "|". */
  List<String> query(String sql) {
    session.execute("begin");
    try {
      RegisterViews.schemas().forEach(session::execute);
      RegisterViews.create(dictionary).forEach(session::execute);
      return session.list(DSL.raw(sql), RegisterFixture::line);
    } finally {
      session.execute("rollback");
    }
  }

  /** Returns the register's names, its types, and then its rows. */
  List<String> table() {
    String rows = "select * exclude (year, source_file) from t";
    String heads = "select unnest([string_agg(column_name, '|'), string_agg(column_type, '|')])";
    return Stream.concat(
            query(heads + " from (describe " + rows + ")").stream(), query(rows).stream())
        .toList();
  }

  String revise(@Nullable DictionaryEdit edit) {
    told = new SummaryBuilder();
    ScanningProbe probe = new ScanningProbe(session, stored.measurements());
    DictionaryRevision revision = DictionaryRevision.of("t", parts, stored, edit, probe, told);
    DictionaryNotices.tell(revision, stored.built(), told);
    dictionary = revision.after();
    Set<String> ids = parts.stream().map(Part::id).collect(toSet());
    stored =
        new StoredDictionary(
            BuildSnapshot.of(dictionary), dictionary.choices(), probe.used(), ids, null);
    return told.notices().stream().map(Notice::text).collect(joining("\n"));
  }

  private static String line(ResultSet row) throws SQLException {
    StringJoiner line = new StringJoiner("|");
    for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
      line.add(row.getString(i));
    }
    return line.toString();
  }
}

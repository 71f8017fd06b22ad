package dev.annals.internal.source.read.text;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.SqlFragments.expr;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.LongRows;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A text file as columns of text, in one slice, which DuckDB itself spreads over its threads. */
final class TextTable implements SourceReading, CellOrigin {
  /** Of very long rows, fewer are sampled. */
  private static final int SAMPLE_CHARACTERS = 4 << 20;

  private final TextFile file;
  private final ReadContext context;
  private final TextLayout layout;
  private final ReadSettings settings;
  private final Path scratch;
  private final long bytes;
  private final List<UserNotice> footerWarnings;

  /** The places in the file of the columns, which leave out empty margins. */
  private List<Integer> shown;

  private @Nullable PlainScan decoder;
  private @Nullable CleanCopy copy;
  private final NaAmongCodes codes = new NaAmongCodes();

  /** Whether DuckDB has been given rows that nobody has searched for NA among codes. */
  private boolean unsearched;

  private boolean hasCountedCells;

  TextTable(TextFile whole, ReadSettings settings, ReadContext context) throws IOException {
    LocatedTable table = LocatedTable.in(whole, settings);
    file = table.file();
    layout = table.layout();
    footerWarnings = table.warnings();
    this.context = context;
    this.settings = settings;
    scratch = context.scratchFile();
    bytes = Files.size(file.path());
    shown = IntStream.range(0, width()).boxed().toList();
  }

  /** Leaves out the margins of the table. */
  TextTable withoutMargins() throws IOException {
    SheetGrid grid = file.grid();
    if (grid != null) {
      shown =
          shown.stream()
              .filter(
                  i -> !layout.names().get(i).isEmpty() || grid.hasCells(i, layout.lastLineAbove()))
              .toList();
    } else if (width() > 1 && layout.names().get(width() - 1).isEmpty()) {
      // A last column with neither a name nor a value is only a delimiter at the end of each line.
      scan(
          (session, rows) -> {
            if (session.number(
                    "select count(*) from {0} where {1}",
                    rows, StoredCell.text(RowSlice.column(width() - 1)).isPresent())
                == 0) {
              shown = shown.subList(0, width() - 1);
            }
          });
    }
    return this;
  }

  @Override
  public void visitFirstCells(int rows, CellVisitor visitor) throws IOException {
    List<String> na = settings.missingCells();
    try (RecordSplitter records = layout.rows(file)) {
      long characters = 0;
      for (int row = 0; row < rows && characters < SAMPLE_CHARACTERS && records.next(); row++) {
        if (records.isEmpty()) {
          continue;
        }
        layout.check(records);
        for (int column = 0; column < shown.size(); column++) {
          String written = layout.cell(records, shown.get(column));
          characters += written.length();
          String cell = RecordSplitter.unquoted(written);
          if (hasQuotes() && !settings.quotedNa()) {
            codes.see(shown.get(column), written);
          }
          boolean missing =
              settings.quotedNa()
                  ? na.contains(cell) || na.contains(cell.trim())
                  : na.contains(written);
          if (!cell.isEmpty() && !missing) {
            visitor.visit(column, cell, records.line());
          }
        }
      }
    }
  }

  @Override
  public Optional<DecodedRows> decode(Expected expected) throws IOException {
    if (copy != null || !PlainScan.suits(file, layout)) {
      return Optional.empty();
    }
    List<PlainSpelling> spellings =
        new ArrayList<>(Collections.nCopies(width(), PlainSpelling.TEXT));
    for (int column = 0; column < shown.size(); column++) {
      spellings.set(shown.get(column), PlainSpelling.of(expected, column));
    }
    if (decoder == null) {
      decoder = new PlainScan(file, layout, settings, context);
    }
    return decoder.decode(spellings);
  }

  @Override
  public Optional<Field<?>> bareCell(int column) {
    return hasQuotes() ? Optional.of(cell(shown.get(column))) : Optional.empty();
  }

  /** DuckDB knows a missing cell only as it is spelled. One that the user named may be padded. */
  private Field<?> cell(int index) {
    Field<?> cell = RowSlice.column(index);
    List<Field<String>> na =
        settings.missingCells().stream().<Field<String>>map(DSL::inline).toList();
    return !settings.quotedNa() || na.isEmpty()
        ? cell
        : expr("case when trim({0}) not in ({1}) then {0} end", cell, DSL.list(na));
  }

  private int width() {
    return layout.names().size();
  }

  /** Runs queries on all the rows. If DuckDB refuses the file, they run again on a clean copy. */
  private void scan(BiConsumer<DuckDbSession, Table<?>> queries) throws IOException {
    try (DuckDbSession session = context.connect(bytes)) {
      queries.accept(session, table());
    } catch (DatabaseException refusal) {
      recover(refusal);
      scan(queries);
    }
  }

  /** Turns to a clean copy, whose writing finds the line at fault if there is one. */
  @Override
  public void recover(DatabaseException refusal) throws IOException {
    if (refusal.isLack()) {
      throw refusal;
    }
    if (copy != null) {
      String cause =
          String.valueOf(refusal.getMessage())
              .replaceFirst("(?s)\\s*Possible (fixes|Solution).*", "")
              .replaceFirst("(?s)\\nOriginal Line:.*\\n", ": ");
      throw new UnreadableSource(MarkedText.value(cause));
    }
    clean();
  }

  @Override
  public List<SourceColumn> columns() {
    return shown.stream().map(this::column).toList();
  }

  @Override
  public List<RowSlice> slices() throws IOException {
    unsearched = true;
    if (copy == null && !hasCountedCells && !needsCopy()) {
      hasCountedCells = true;
      if (!RowWidths.areEven(file.path(), layout.delimiter())) {
        clean();
      }
    }
    long rowBytes = layout.charactersPerRow();
    int groupRows =
        LongRows.groupRows(ParquetWriter.groupRows(width(), rowBytes), width(), rowBytes);
    return List.of(RowSlice.whole(table(), bytes, groupRows));
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.empty();
  }

  @Override
  public List<UserNotice> warnings() {
    List<UserNotice> warnings =
        new ArrayList<>(file.grid() == null ? List.of() : file.grid().warnings());
    warnings.addAll(layout.warnings());
    warnings.addAll(footerWarnings);
    searchCodes();
    codes.notice(layout.names()).ifPresent(warnings::add);
    if (copy != null && copy.swallowing() > 0) {
      warnings.add(
          warning(
                  "rows-in-quotes",
                  "a quote on line "
                      + Phrases.number(copy.swallowing())
                      + " makes one row of several lines, each of which looks like a row. "
                      + RecordSplitter.NO_QUOTES)
              .withRemedy("--no-quotes"));
    }
    CleanCopy.UnevenRows uneven = copy == null ? null : copy.uneven();
    if (uneven != null) {
      warnings.add(
          warning(
              "uneven-rows",
              "line "
                  + Phrases.number(uneven.longer())
                  + " has more cells than line "
                  + Phrases.number(uneven.shorter())
                  + ". Those beyond the last column are empty, and were left out. If a cell there"
                  + " holds the delimiter without quotes, the cells after it are in the wrong"
                  + " columns"));
    }
    if (copy != null && copy.emptyLines() > 0) {
      warnings.add(
          warning(
              "empty-rows",
              width() == 1
                  ? "kept "
                      + Phrases.count(copy.emptyLines(), "empty line")
                      + " as missing values, since it has one column"
                  : "skipped "
                      + Phrases.count(copy.emptyLines(), "row")
                      + " in which every cell is empty"));
    }
    return warnings;
  }

  /**
   * Looks beyond the first rows for NA among codes. To DuckDB only that cell is NULL, and not an
   * empty one.
   */
  private void searchCodes() {
    if (decoder != null) {
      codes.undecided().stream().filter(decoder::hasMetNa).forEach(codes::hasNa);
    }
    List<Integer> open = codes.undecided();
    if (unsearched && !open.isEmpty()) {
      unsearched = false;
      Field<?> found =
          SqlFragments.list(
              open.stream()
                  .map(
                      i ->
                          expr(
                              "max(case when {0} is null then {1} end)",
                              RowSlice.column(i), inline(i)))
                  .toList());
      try {
        scan(
            (session, rows) ->
                session
                    .list(
                        DSL.sql(
                            "select * from (select unnest({0}) as i from {1}) where i is not null",
                            found, rows),
                        row -> row.getInt(1))
                    .forEach(codes::hasNa));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public void survey() throws IOException {
    scan((session, rows) -> session.execute("select count(columns(*)) from {0}", rows));
  }

  @Override
  public CellOrigin origin() {
    return this;
  }

  @Override
  public char delimiter() {
    return width() == 1 ? ',' : layout.delimiter();
  }

  @Override
  public boolean hasQuotes() {
    return file.grid() == null;
  }

  @Override
  public Optional<PlainClass> ownClass(int column) {
    return Optional.ofNullable(file.grid())
        .flatMap(grid -> grid.ownClass(shown.get(column), layout.lastLineAbove()));
  }

  @Override
  public long dates(int column, long rows) {
    long above = layout.lastLineAbove();
    return file.grid() == null
        ? 0
        : file.grid().dates(shown.get(column), above, above + Math.min(rows, Integer.MAX_VALUE));
  }

  @Override
  public Map<Long, Long> lines(Set<Long> rows) throws IOException {
    Map<Long, Long> lines = new HashMap<>();
    try (RecordSplitter records = layout.rows(file)) {
      for (long row = 0; lines.size() < rows.size() && records.next(); ) {
        if ((width() == 1 || !records.isEmpty()) && rows.contains(++row)) {
          lines.put(row, records.line());
        }
      }
    }
    return lines;
  }

  @Override
  public void close() throws IOException {
    if (decoder != null) {
      decoder.close();
    }
    Files.deleteIfExists(scratch);
    if (file.grid() != null) {
      Files.deleteIfExists(file.path());
    }
  }

  private SourceColumn column(int index) {
    Field<?> cell = expr("nullif({0}, '')", cell(index));
    return new SourceColumn(layout.names().get(index), StoredType.VARCHAR, null, cell)
        .decodedAt(index);
  }

  private void clean() throws IOException {
    copy = CleanCopy.write(file, layout, scratch);
  }

  private boolean needsCopy() {
    return !file.charset().equals(UTF_8)
        || layout.linesAbove() > 0
        || !layout.hasHeader()
        || layout.spaced()
        || layout.aligned()
        || file.end() < bytes
        || !file.quotes()
        || width() == 1
        || file.grid() != null;
  }

  /** The rows in SQL, from a clean copy wherever DuckDB would read the file in its own way. */
  private Table<?> table() throws IOException {
    if (copy == null && needsCopy()) {
      clean();
    }
    Path path = copy == null ? file.path() : copy.file();
    CsvScan scan =
        new CsvScan(
            path, layout.delimiter(), width(), settings.missingCells(), settings.quotedNa());
    return copy == null ? scan.strictTable() : scan.table(!copy.spansLines());
  }
}

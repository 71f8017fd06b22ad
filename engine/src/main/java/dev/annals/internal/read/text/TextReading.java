package dev.annals.internal.read.text;

import static dev.annals.internal.sql.Sql.expr;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.duckdb.DatabaseException;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.parquet.ParquetWriter;
import dev.annals.internal.read.ReadSettings;
import dev.annals.internal.read.Reading;
import dev.annals.internal.read.Slice;
import dev.annals.internal.read.SourceColumn;
import dev.annals.internal.read.Workbench;
import dev.annals.internal.report.BadInput;
import dev.annals.internal.report.Words;
import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.SafeTyping;
import dev.annals.internal.sql.classes.Spelling;
import dev.annals.internal.sql.classes.StoredType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jooq.Field;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** A text file as one slice, which DuckDB itself spreads over its threads. */
final class TextReading implements Reading {
  private static final List<String> DEFAULT_NA = List.of("NA");

  private final TextFile file;
  private final Workbench bench;
  private final Layout layout;
  private final List<String> na;
  private final SafeTyping typing;
  private final Spellings spellings;
  private final Path scratch;
  private final long bytes;
  private @Nullable CleanCopy copy;
  private boolean surveyed;

  TextReading(TextFile file, ReadSettings settings, Workbench bench) throws IOException {
    this.file = file;
    this.bench = bench;
    layout = LayoutFinder.find(file, settings);
    na =
        requireNonNullElse(settings.na(), DEFAULT_NA).stream()
            .filter(spelling -> !spelling.isEmpty())
            .distinct()
            .toList();
    typing = new SafeTyping(width() == 1 ? ',' : layout.delimiter(), settings.decimalMark());
    spellings = new Spellings(width(), typing.candidates());
    scratch = bench.scratchFile();
    bytes = Files.size(file.path());
  }

  /** Guesses the types from the first rows, unless only every cell can settle a doubt. */
  void guess() throws IOException {
    try (Records rows = layout.rows(file)) {
      spellings.sample(rows, layout, na);
    }
    // DuckDB counts skipped lines its own way, and drops the empty lines of a single column.
    if (!file.charset().equals(UTF_8)
        || layout.linesAbove() > 0
        || layout.spaced()
        || width() == 1) {
      copy = CleanCopy.write(file, layout, scratch);
    }
    if (endsInDelimiter()
        || IntStream.range(0, width()).anyMatch(column -> doubt(column).isPresent())) {
      survey();
    }
  }

  @Override
  public List<SourceColumn> columns() {
    return IntStream.range(0, endsInDelimiter() ? width() - 1 : width())
        .mapToObj(this::column)
        .toList();
  }

  @Override
  public List<Slice> slices() {
    return List.of(
        Slice.whole(
            table(), bytes, ParquetWriter.groupRows(width(), spellings.charactersPerRow())));
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.empty();
  }

  @Override
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(layout.warnings());
    if (copy != null && copy.emptyLines() > 0) {
      warnings.add(
          width() == 1
              ? "kept "
                  + Words.count(copy.emptyLines(), "empty line")
                  + " as missing values, since it has one column"
              : "skipped "
                  + Words.count(copy.emptyLines(), "row")
                  + " in which every cell is empty");
    }
    for (int column = 0; column < width(); column++) {
      String name = layout.names().get(column);
      Optional<String> surprise =
          spellings.of(column).filter(Set::isEmpty).isPresent()
              ? spellings.surprise(column)
              : Optional.empty();
      doubt(column)
          .or(() -> surprise)
          .ifPresent(doubt -> warnings.add(name + " is kept as text: " + doubt));
    }
    return warnings;
  }

  @Override
  public void survey() throws IOException {
    if (surveyed) {
      return;
    }
    try (Session session = bench.connect()) {
      spellings.survey(session, table());
      surveyed = true;
    } catch (DatabaseException refusal) {
      if (copy != null) {
        throw new BadInput(
            String.valueOf(refusal.getMessage())
                .replaceFirst("(?s)\\s*Possible (fixes|Solution).*", ""));
      }
      copy = CleanCopy.write(file, layout, scratch);
      survey();
    }
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(scratch);
  }

  private int width() {
    return layout.names().size();
  }

  /** A last column with neither a name nor a value is only a delimiter at the end of each line. */
  private boolean endsInDelimiter() {
    return width() > 1
        && layout.names().get(width() - 1).isEmpty()
        && spellings.of(width() - 1).isEmpty();
  }

  private Table<?> table() {
    return copy == null
        ? new CsvScan(file.path(), layout.delimiter(), width(), na).strictTable()
        : new CsvScan(copy.file(), layout.delimiter(), width(), na).table();
  }

  private Optional<String> doubt(int column) {
    return spellings.of(column).map(typing::decide).map(SafeTyping.Verdict::doubt);
  }

  private SourceColumn column(int index) {
    String name = layout.names().get(index);
    Field<Object> cell = Slice.column(index);
    Optional<SafeTyping.Verdict> verdict = spellings.of(index).map(typing::decide);
    if (verdict.isEmpty()) {
      return new SourceColumn(
          name, StoredType.BOOLEAN, null, checked(StoredType.BOOLEAN.nothing(), cell));
    }
    Spelling spelling = verdict.get().spelling();
    return new SourceColumn(
            name,
            verdict.get().uniclass().type(),
            null,
            spelling == null ? expr("nullif({0}, '')", cell) : value(spelling, index))
        .spelled(spelling);
  }

  /** The less SQL a column has, the quicker DuckDB plans and runs it. */
  private Field<?> value(Spelling spelling, int index) {
    Field<Object> cell = Slice.column(index);
    if (surveyed) {
      return spelling.readKnown(cell);
    }
    return spelling
        .isPlainly(cell)
        .filter(plainly -> spellings.looksPlain(index))
        .<Field<?>>map(
            plainly ->
                expr(
                    "case when {0} then {1} when {2} <> '' then error('a misfit') end",
                    plainly, spelling.uniclass().type().cast(cell), cell))
        .orElseGet(() -> checked(spelling.read(cell), cell));
  }

  /** Fails where a cell holds something and its value is nothing. */
  private static Field<?> checked(Field<?> value, Field<?> cell) {
    return expr(
        "coalesce({0}, case when {1} then error('the file changed while it was read') end)",
        value, Cell.text(cell).isPresent());
  }
}

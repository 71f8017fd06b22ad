package dev.annals.internal.source.read.text;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.rows.ColumnStorage;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.SafeTyping;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * A text file under the default rules. Its first rows are looked at here, which spares small files
 * a query.
 */
final class SafeReading implements SourceReading {
  private final TextTable table;
  private final SafeTyping typing;
  private final Spellings spellings;
  private final List<SourceColumn> text;
  private boolean surveyed;

  /** Until the survey, the quick way to its rows, if it has one. */
  private @Nullable PlainScan plain;

  /** Guesses the types from the first rows, unless only every cell can settle a doubt. */
  SafeReading(TextTable table, ReadSettings settings) throws IOException {
    this.table = table;
    typing = new SafeTyping(table.delimiter(), settings.get(ReadSetting.DECIMAL_MARK).orElse(null));
    spellings = new Spellings(table.width(), typing.candidates());
    try (RecordSplitter rows = table.records()) {
      spellings.sample(rows, table.layout(), settings);
    }
    text = table.prepared().columns();
    if (IntStream.range(0, text.size()).anyMatch(column -> doubt(column).isPresent())) {
      survey();
    } else {
      plain =
          table
              .plainly(IntStream.range(0, table.width()).mapToObj(this::storage).toList(), settings)
              .orElse(null);
    }
  }

  @Override
  public List<SourceColumn> columns() {
    return IntStream.range(0, text.size()).mapToObj(this::column).toList();
  }

  @Override
  public List<RowSlice> slices() throws IOException {
    return plain == null || surveyed ? table.slices() : plain.slices();
  }

  @Override
  public OptionalLong rows() {
    return table.rows();
  }

  @Override
  public List<UserNotice> warnings() {
    List<UserNotice> warnings = new ArrayList<>(table.warnings());
    for (int column = 0; column < text.size(); column++) {
      String name = text.get(column).called(column);
      Optional<String> surprise =
          spellings.of(column).filter(Set::isEmpty).isPresent()
              ? spellings.surprise(column)
              : Optional.empty();
      doubt(column)
          .or(() -> surprise)
          .ifPresent(
              doubt -> warnings.add(warning("kept-as-text", name + " is kept as text: " + doubt)));
    }
    return warnings;
  }

  @Override
  public void survey() throws IOException {
    if (!surveyed) {
      table.scan(spellings::survey);
      surveyed = true;
    }
  }

  @Override
  public void close() throws IOException {
    try (table) {
      if (plain != null) {
        plain.close();
      }
    }
  }

  /** What the quick decoder makes of a column. It leaves the less plain spellings to SQL. */
  private ColumnStorage storage(int index) {
    return spellings
        .of(index)
        .map(typing::decide)
        .map(SafeTyping.Verdict::spelling)
        .filter(
            spelling ->
                spelling == CellSpelling.DECIMAL_POINT
                    ? !spellings.looksPadded(index)
                    : spellings.looksPlain(index))
        .map(PlainCells.STORAGES::get)
        .orElse(ColumnStorage.TEXT);
  }

  private Optional<String> doubt(int column) {
    return spellings.of(column).map(typing::decide).map(SafeTyping.Verdict::doubt);
  }

  private SourceColumn column(int index) {
    SourceColumn column = text.get(index);
    Optional<SafeTyping.Verdict> verdict = spellings.of(index).map(typing::decide);
    if (verdict.isEmpty()) {
      return column.as(
          StoredType.BOOLEAN, checked(StoredType.BOOLEAN.nothing(), RowSlice.column(index)));
    }
    CellSpelling spelling = verdict.get().spelling();
    return spelling == null
        ? column
        : column.as(spelling.uniclass().type(), value(spelling, index)).spelled(spelling);
  }

  /** The less SQL a column has, the quicker DuckDB plans and runs it. */
  private Field<?> value(CellSpelling spelling, int index) {
    Field<Object> cell = RowSlice.column(index);
    if (surveyed) {
      return spelling.readKnown(cell);
    }
    if (plain != null && storage(index) != ColumnStorage.TEXT) {
      return storage(index).value(cell);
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

  private static Field<?> checked(Field<?> value, Field<?> cell) {
    return SourceColumn.checked(value, StoredCell.text(cell).isPresent());
  }
}

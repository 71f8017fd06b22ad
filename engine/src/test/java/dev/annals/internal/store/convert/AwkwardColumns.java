package dev.annals.internal.store.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.CellSpans;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.rows.DateEncoding;
import dev.annals.internal.source.read.vector.SliceDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Cursor;

/** A source of random columns, in each storage and in each shape that a page writer may trip on. */
public final class AwkwardColumns implements SourceReading, SliceDecoder {
  private static final int DICTIONARY = 12_288;

  private static final List<Double> ODD_REALS =
      List.of(0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -1.5);

  private static final List<String> ODD_TEXTS =
      List.of(
          "", " ", "a", "a\0", "Køge", "𝔘ni", "\uFFFD", "12345678", "123456789", "é".repeat(200));

  private enum Shape {
    ALL_MISSING,
    ONE_VALUE,
    /** A few values, among which are NaN and both zeros, or empty, long and non-ASCII text. */
    ODD,
    /** In each slice, the last row has the first value that the dictionary has no room for. */
    OVERFLOWING,
    DISTINCT,
    /** Ascending and mostly missing, so that a filter can skip row groups. */
    ASCENDING
  }

  /** A column's cells: a Long, a Double, a String or null. */
  public record RandomColumn(String name, ColumnStorage storage, List<Object> cells) {}

  public final List<RandomColumn> random = new ArrayList<>();
  private final List<Integer> sliceRows;
  private final ReadContext context;

  public AwkwardColumns(long seed, List<Integer> sliceRows, ReadContext context) {
    this.sliceRows = sliceRows;
    this.context = context;
    Random numbers = new Random(seed);
    for (ColumnStorage storage : ColumnStorage.values()) {
      for (Shape shape : Shape.values()) {
        List<Object> cells = new ArrayList<>();
        long base = numbers.nextInt(2000) - 1000L;
        for (int rows : sliceRows) {
          for (int row = 0; row < rows; row++) {
            long nth = shape == Shape.OVERFLOWING ? overflowing(row, rows) : cells.size();
            cells.add(cell(storage, shape, base, nth, numbers));
          }
        }
        random.add(
            new RandomColumn((storage + "_" + shape).toLowerCase(Locale.ROOT), storage, cells));
      }
    }
  }

  /** Writes one table of 60,678 rows into a folder, as paged.parquet and by-sql.parquet. */
  public static void writeBothWays(Path folder) throws IOException {
    try (ReadContext context = new ReadContext(folder)) {
      AwkwardColumns table = new AwkwardColumns(1, List.of(100, 1, 24_577, 36_000), context);
      Files.move(table.write(true), folder.resolve("paged.parquet"));
      Files.move(table.write(false), folder.resolve("by-sql.parquet"));
    }
  }

  /** Writes the file with Annals' own pages, or else through DuckDB. */
  public Path write(boolean paged) throws IOException {
    ReadingWriter.FileColumns columns =
        new ReadingWriter.FileColumns(
            Stream.concat(random.stream().map(RandomColumn::name), Stream.of("same", "none"))
                .toList(),
            Arrays.asList("før 2020.csv", null));
    try (WorkerPool threads = new WorkerPool(2)) {
      ReadingWriter writer = new ReadingWriter(context, threads);
      return paged
          ? writer.write(this, own -> columns, bytes -> {})
          : writer.writeBySql(this, own -> columns, bytes -> {});
    }
  }

  @Override
  public List<SourceColumn> columns() {
    return IntStream.range(0, random.size())
        .mapToObj(i -> SourceColumn.decoded(random.get(i).name(), random.get(i).storage(), i))
        .toList();
  }

  @Override
  public List<RowSlice> slices() {
    return RowSlice.of(
        context.scans().offer(this), Collections.max(sliceRows) + CellBatch.CAPACITY);
  }

  @Override
  public Optional<SliceDecoder> decoder() {
    return Optional.of(this);
  }

  @Override
  public List<ColumnStorage> storages() {
    return random.stream().map(RandomColumn::storage).toList();
  }

  @Override
  public List<Long> sliceBytes() {
    return sliceRows.stream().map(Long::valueOf).toList();
  }

  @Override
  public Cursor open(int slice) {
    int first = sliceRows.subList(0, slice).stream().mapToInt(Integer::intValue).sum();
    int end = first + sliceRows.get(slice);
    AtomicInteger next = new AtomicInteger(first);
    Random sizes = new Random(slice);
    CellBatch batch = new CellBatch();
    return (most, sink) -> {
      int rows = Math.min(1 + sizes.nextInt(most), end - next.get());
      int from = next.getAndAdd(rows);
      for (int column = 0; rows > 0 && column < random.size(); column++) {
        fill(random.get(column), from, from + rows, batch.clear());
        sink.put(column, batch);
      }
      return rows;
    };
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.empty();
  }

  @Override
  public List<UserNotice> warnings() {
    return List.of();
  }

  @Override
  public void survey() {}

  @Override
  public void close() {}

  /** Text goes in all at once where it can, as it does from a file. */
  private static void fill(RandomColumn column, int from, int to, CellBatch batch) {
    List<Object> cells = column.cells().subList(from, to);
    if (column.storage() == ColumnStorage.TEXT
        && !cells.contains("")
        && batch.addIfAscii(spans(cells))) {
      return;
    }
    for (Object cell : cells) {
      if (cell instanceof Long whole) {
        batch.addWhole(whole);
      } else if (cell instanceof Double real) {
        batch.addReal(real);
      } else if (cell instanceof String text) {
        batch.addText(text.getBytes(UTF_8), 0, text.getBytes(UTF_8).length);
      } else {
        batch.addMissing();
      }
    }
  }

  private static CellSpans spans(List<Object> texts) {
    CellSpans spans = new CellSpans(texts.size());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int row = 0; row < texts.size(); row++) {
      byte[] text = Objects.toString(texts.get(row), "").getBytes(UTF_8);
      spans.spans[row] = CellSpans.of(bytes.size(), text.length);
      bytes.writeBytes(text);
    }
    return spans.within(bytes.toByteArray(), texts.size());
  }

  private static long overflowing(int row, int rows) {
    return row == rows - 1 ? DICTIONARY : row / 2 % DICTIONARY;
  }

  private static Object cell(
      ColumnStorage storage, Shape shape, long base, long nth, Random random) {
    return switch (shape) {
      case ALL_MISSING -> null;
      case ONE_VALUE -> value(storage, base);
      case ODD -> random.nextInt(5) == 0 ? null : odd(storage, nth, random);
      case OVERFLOWING -> value(storage, base + nth);
      case DISTINCT ->
          random.nextInt(9) == 0 ? null : value(storage, random.nextLong() >> random.nextInt(48));
      case ASCENDING -> random.nextInt(4) > 0 ? null : value(storage, base + nth / 50);
    };
  }

  /** The first rows have no NaN and no long text, so that their row group has bounds. */
  private static Object odd(ColumnStorage storage, long nth, Random random) {
    boolean isEarly = nth < 100;
    if (storage.isReal()) {
      return ODD_REALS.get(random.nextInt(isEarly ? 2 : ODD_REALS.size()));
    }
    return storage == ColumnStorage.TEXT
        ? ODD_TEXTS.get(random.nextInt(ODD_TEXTS.size() - (isEarly ? 1 : 0)))
        : value(storage, List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE).get(random.nextInt(4)));
  }

  private static Object value(ColumnStorage storage, long number) {
    return switch (storage) {
      case TEXT -> Long.toString(number, Character.MAX_RADIX);
      case BOOLEAN -> number & 1;
      case BYTE -> (long) (byte) number;
      case SHORT -> (long) (short) number;
      case INT -> (long) (int) number;
      case LONG -> number == Long.MIN_VALUE ? number + 1 : number;
      case FLOAT -> (double) (number / 8f);
      case DOUBLE -> number / 7.0;
      case DATE -> number % 80_000;
      case TIMESTAMP -> number % (80_000 * DateEncoding.DAY);
      case TIME -> Math.floorMod(number, DateEncoding.DAY);
    };
  }
}

package dev.annals.internal.base.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/**
 * Wide tables are worked on a band of columns at a time, since DuckDB needs about 200 kB for each
 * column of a query, whatever its rows.
 */
public final class ColumnBands {
  private static final int COLUMNS = 500;

  private ColumnBands() {}

  public static boolean areNeeded(int columns) {
    return columns > COLUMNS;
  }

  public static <T> List<List<T>> of(List<T> columns) {
    return columns.isEmpty() ? List.of(columns) : of(columns, COLUMNS);
  }

  /** Splits the items into the fewest bands of at most this size, of even lengths. */
  public static <T> List<List<T>> of(List<T> columns, int most) {
    int count = (columns.size() + most - 1) / most;
    return IntStream.range(0, count)
        .mapToObj(
            i -> columns.subList(i * columns.size() / count, (i + 1) * columns.size() / count))
        .toList();
  }

  /** Lays files with the same row groups side by side, without decoding them. */
  static void join(List<Path> bands, Path target) throws IOException {
    List<FileMetaData> footers = new ArrayList<>();
    for (Path band : bands) {
      footers.add(ParquetFooter.read(band).metadata());
    }
    if (footers.stream()
            .map(footer -> footer.getRow_groups().stream().map(RowGroup::getNum_rows).toList())
            .distinct()
            .count()
        > 1) {
      throw new IllegalStateException("the bands of " + target + " differ in their row groups");
    }
    FileMetaData all = footers.get(0);
    try (FileChannel out =
        FileChannel.open(target, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      out.write(ByteBuffer.wrap(ParquetFooter.MAGIC.getBytes(UTF_8)));
      for (int group = 0; group < all.getRow_groupsSize(); group++) {
        for (int band = 0; band < bands.size(); band++) {
          RowGroup own = footers.get(band).getRow_groups().get(group);
          copy(own, bands.get(band), out);
          if (band > 0) {
            widen(all.getRow_groups().get(group), own);
          }
        }
      }
      footers.subList(1, footers.size()).forEach(band -> widen(all, band));
      ParquetFooter.write(all, out);
    }
  }

  private static void copy(RowGroup group, Path band, FileChannel out) throws IOException {
    long start = ParquetFooter.start(group.getColumns().get(0).getMeta_data());
    ColumnMetaData last = group.getColumns().get(group.getColumnsSize() - 1).getMeta_data();
    long end = ParquetFooter.start(last) + last.getTotal_compressed_size();
    ParquetSplicer.shift(group, out.position() - start);
    ParquetSplicer.transfer(band, start, end, out);
  }

  private static void widen(RowGroup group, RowGroup band) {
    group.getColumns().addAll(band.getColumns());
    group.setTotal_byte_size(group.getTotal_byte_size() + band.getTotal_byte_size());
    if (group.isSetTotal_compressed_size()) {
      group.setTotal_compressed_size(
          group.getTotal_compressed_size() + band.getTotal_compressed_size());
    }
  }

  private static void widen(FileMetaData file, FileMetaData band) {
    SchemaElement root = file.getSchema().get(0);
    root.setNum_children(root.getNum_children() + band.getSchema().get(0).getNum_children());
    file.getSchema().addAll(band.getSchema().subList(1, band.getSchemaSize()));
    if (file.isSetColumn_orders()) {
      file.getColumn_orders().addAll(band.getColumn_orders());
    }
  }
}

package dev.annals.internal.base.parquet;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.message.Phrases;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * A checksum of the stored bytes of each column, by which damage is found and placed without the
 * sources.
 */
public final class ColumnChecksums {
  static final String KEY = "annals.crc32c";
  private static final int BLOCK = 1 << 16;

  private ColumnChecksums() {}

  /** Adds the checksums to the footer of a finished file. */
  public static void put(Path file) throws IOException {
    try (ParquetSplicer splice = new ParquetSplicer(file)) {
      splice.seal();
      splice.finish();
    }
  }

  /** Says how the file differs from its checksums, if it does. */
  public static Optional<String> damage(Path file) throws IOException {
    ParquetFooter footer = ParquetFooter.read(file);
    List<String> sealed = List.of(footer.value(KEY).orElse("").split(" "));
    List<String> names = footer.columnNames();
    if (sealed.size() != names.size() || footer.value(KEY).isEmpty()) {
      return Optional.of("another program has written it again");
    }
    try (FileChannel in = FileChannel.open(file)) {
      String[] found = of(in, footer.metadata()).split(" ");
      List<String> broken =
          IntStream.range(0, names.size())
              .filter(i -> i >= found.length || !found[i].equals(sealed.get(i)))
              .mapToObj(names::get)
              .toList();
      return broken.isEmpty()
          ? Optional.empty()
          : Optional.of(
              "the bytes of its " + Phrases.columns(broken) + " are not those that were written");
    }
  }

  /** Returns a checksum for each column in order, with spaces between. */
  static String of(FileChannel file, FileMetaData metadata) throws IOException {
    Map<String, CRC32C> sums = new LinkedHashMap<>();
    new ParquetFooter(metadata, 0).columnNames().forEach(name -> sums.put(name, new CRC32C()));
    ByteBuffer buffer = ByteBuffer.allocate(BLOCK);
    for (RowGroup group : metadata.getRow_groups()) {
      for (ColumnChunk chunk : group.getColumns()) {
        ColumnMetaData column = chunk.getMeta_data();
        CRC32C sum = sums.getOrDefault(column.getPath_in_schema().get(0), new CRC32C());
        long at = ParquetFooter.start(column);
        long end = Math.min(file.size(), at + column.getTotal_compressed_size());
        while (at >= 0 && at < end) {
          at += file.read(buffer.clear().limit((int) Math.min(BLOCK, end - at)), at);
          sum.update(buffer.flip());
        }
      }
    }
    return sums.values().stream()
        .map(sum -> Long.toHexString(sum.getValue()))
        .collect(joining(" "));
  }
}

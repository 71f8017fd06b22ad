package dev.annals.internal.base.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.dictionary.Part;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * The footer of a Parquet file.
 *
 * @param start where it begins, and the row groups end
 */
public record ParquetFooter(FileMetaData metadata, long start) {
  static final String MAGIC = "PAR1";
  private static final int TAIL = Integer.BYTES + MAGIC.length();

  public static ParquetFooter read(Path file) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      long size = in.length();
      byte[] tail = new byte[TAIL];
      if (size >= MAGIC.length() + TAIL) {
        in.seek(size - TAIL);
        in.readFully(tail);
      }
      int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
      long start = size - TAIL - length;
      if (!MAGIC.equals(new String(tail, Integer.BYTES, MAGIC.length(), UTF_8))
          || length <= 0
          || start < MAGIC.length()) {
        throw new IOException("the Parquet footer is missing: the file is cut short, or encrypted");
      }
      in.seek(start);
      return new ParquetFooter(
          parse(new BufferedInputStream(Channels.newInputStream(in.getChannel()))), start);
    }
  }

  /** Reads a part's footer, or fails with a message that names its file. */
  public static ParquetFooter of(Part part) {
    Path file = Path.of(part.file().path());
    try {
      return read(file);
    } catch (IOException e) {
      throw Phrases.about(file, e);
    }
  }

  /** Writes the footer at the channel's position, which ends the file. */
  static void write(FileMetaData metadata, FileChannel out) throws IOException {
    long start = out.position();
    OutputStream stream = new BufferedOutputStream(Channels.newOutputStream(out));
    Util.writeFileMetaData(metadata, stream);
    stream.flush();
    stream.write(
        ByteBuffer.allocate(Integer.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(Math.toIntExact(out.position() - start))
            .array());
    stream.write(MAGIC.getBytes(UTF_8));
    stream.flush();
  }

  /** Where a column's pages begin in a row group. */
  static long start(ColumnMetaData column) {
    return column.isSetDictionary_page_offset()
        ? column.getDictionary_page_offset()
        : column.getData_page_offset();
  }

  public long rows() {
    return metadata.getNum_rows();
  }

  /** The mean size of a row before compression. A dictionary's entries count once. */
  public long bytesPerRow() {
    return metadata.getRow_groups().stream().mapToLong(RowGroup::getTotal_byte_size).sum()
        / Math.max(1, rows());
  }

  public Optional<String> value(String key) {
    return requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of()).stream()
        .filter(pair -> pair.getKey().equals(key) && pair.isSetValue())
        .map(KeyValue::getValue)
        .findAny();
  }

  /** The names of the columns, as written. A nested column counts as one. */
  public List<String> columnNames() {
    List<String> names = new ArrayList<>();
    int descendants = 0;
    for (SchemaElement element : metadata.getSchema().subList(1, metadata.getSchemaSize())) {
      if (descendants == 0) {
        names.add(element.getName());
      } else {
        descendants--;
      }
      descendants += element.getNum_children();
    }
    return names;
  }

  /** The columns whose statistics show that every cell is NULL. */
  public Set<String> emptyColumns() {
    Set<String> empty = new HashSet<>(columnNames());
    for (RowGroup group : metadata.getRow_groups()) {
      for (ColumnChunk chunk : group.getColumns()) {
        ColumnMetaData column = chunk.getMeta_data();
        if (column != null && !isAllNull(column)) {
          empty.remove(column.getPath_in_schema().get(0));
        }
      }
    }
    return empty;
  }

  /** The columns whose statistics show that they have fewer different values than this. */
  public Set<String> columnsWithFewerValuesThan(int limit) {
    Map<String, Long> atMost = new HashMap<>();
    for (RowGroup group : metadata.getRow_groups()) {
      for (ColumnChunk chunk : group.getColumns()) {
        ColumnMetaData column = chunk.getMeta_data();
        if (column != null) {
          atMost.merge(column.getPath_in_schema().get(0), mostValues(column), Long::sum);
        }
      }
    }
    atMost.values().removeIf(values -> values >= limit);
    return atMost.keySet();
  }

  private static long mostValues(ColumnMetaData column) {
    return column.isSetStatistics() && column.getStatistics().isSetDistinct_count()
        ? column.getStatistics().getDistinct_count()
        : column.getNum_values();
  }

  private static boolean isAllNull(ColumnMetaData column) {
    return column.getPath_in_schemaSize() == 1
        && column.isSetStatistics()
        && column.getStatistics().getNull_count() == column.getNum_values();
  }

  private static FileMetaData parse(InputStream in) throws IOException {
    try {
      return Util.readFileMetaData(in);
    } catch (IOException | RuntimeException e) {
      throw new IOException("the Parquet footer is damaged", e);
    }
  }
}

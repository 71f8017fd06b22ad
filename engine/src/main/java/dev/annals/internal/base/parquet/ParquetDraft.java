package dev.annals.internal.base.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/**
 * A Parquet file of flat columns, written a row group at a time. Its columns are named last, in the
 * footer. Closing it before then deletes it.
 */
public final class ParquetDraft implements AutoCloseable {
  /** The schema is the one that DuckDB would write, so that the files of both can be spliced. */
  private static final String ROOT = "duckdb_schema";

  /** Readers parse this as a program and a version, to know whether to trust the statistics. */
  static final String WRITER = "Annals version 1.0.0 (build pages)";

  private static final int BUFFER = 1 << 16;
  private static final long SAVED_AFTER = 16L << 20;

  private final Path file;
  private final FileChannel channel;
  private final OutputStream out;
  private final List<RowGroup> groups = new ArrayList<>();
  private boolean finished;

  /** A part must be on the disk before it is published. That starts while its rows are written. */
  private CompletableFuture<Void> saving = CompletableFuture.completedFuture(null);

  private long unsaved;

  public ParquetDraft(Path file) throws IOException {
    this.file = file;
    channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
    out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER);
    out.write(ParquetFooter.MAGIC.getBytes(UTF_8));
  }

  public int groupCount() {
    return groups.size();
  }

  public void append(int rows, List<EncodedChunk> chunks) throws IOException {
    RowGroup group = new RowGroup(new ArrayList<>(), 0, rows).setFile_offset(0);
    long start = end(groups.size());
    long size = 0;
    for (EncodedChunk chunk : chunks) {
      ColumnMetaData column = chunk.metadata();
      ParquetSplicer.shift(column, size);
      group.addToColumns(new ColumnChunk(0).setMeta_data(column));
      group.setTotal_byte_size(group.getTotal_byte_size() + column.getTotal_uncompressed_size());
      size += column.getTotal_compressed_size();
      for (byte[] page : chunk.pages()) {
        out.write(page);
      }
    }
    out.flush();
    ParquetSplicer.shift(group.setTotal_compressed_size(size), start);
    groups.add(group);
    unsaved += size;
    if (unsaved >= SAVED_AFTER && saving.isDone()) {
      awaitSaving();
      unsaved = 0;
      saving = CompletableFuture.runAsync(this::save);
    }
  }

  /** Takes back all but so many first row groups. */
  public void keepGroups(int count) throws IOException {
    out.flush();
    channel.truncate(end(count));
    groups.subList(count, groups.size()).clear();
  }

  public int rows(int group) {
    return (int) groups.get(group).getNum_rows();
  }

  /** Reads a chunk back, to be put into another file. Any number of threads may do so at once. */
  public EncodedChunk read(int group, int column, ColumnStorage storage) throws IOException {
    ColumnMetaData metadata = groups.get(group).getColumns().get(column).getMeta_data().deepCopy();
    long start = ParquetFooter.start(metadata);
    ByteBuffer pages = ByteBuffer.allocate(Math.toIntExact(metadata.getTotal_compressed_size()));
    while (pages.hasRemaining()) {
      if (channel.read(pages, start + pages.position()) < 0) {
        throw new IOException(file + " was cut short while it was written");
      }
    }
    ParquetSplicer.shift(metadata, -start);
    return new EncodedChunk(storage, metadata, List.of(pages.array()));
  }

  /** Writes the footer and returns the file. All its row groups must have these columns. */
  public Path finish(List<String> names, List<ColumnStorage> storages) throws IOException {
    List<SchemaElement> schema = new ArrayList<>();
    schema.add(
        new SchemaElement(ROOT)
            .setRepetition_type(FieldRepetitionType.REQUIRED)
            .setNum_children(names.size()));
    for (int i = 0; i < names.size(); i++) {
      schema.add(storages.get(i).schemaElement(names.get(i)));
      List<String> path = List.of(names.get(i));
      for (RowGroup group : groups) {
        group.getColumns().get(i).getMeta_data().setPath_in_schema(path);
      }
    }
    long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    out.flush();
    ParquetFooter.write(
        new FileMetaData(1, schema, rows, groups)
            .setCreated_by(WRITER)
            .setColumn_orders(
                Collections.nCopies(names.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))),
        channel);
    awaitSaving();
    finished = true;
    return file;
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      if (!finished) {
        Files.deleteIfExists(file);
      }
    }
  }

  private void save() {
    try {
      channel.force(false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The system tells of a failed write only once, so this must not be lost. */
  private void awaitSaving() throws IOException {
    try {
      saving.join();
    } catch (CompletionException e) {
      throw new IOException(file + " could not be written to the disk", e);
    }
  }

  /** Where so many first row groups end. */
  private long end(int count) {
    return count == 0
        ? ParquetFooter.MAGIC.length()
        : groups.get(count - 1).getFile_offset() + groups.get(count - 1).getTotal_compressed_size();
  }
}

package dev.annals.internal.store.convert;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.base.parquet.EncodedChunk;
import dev.annals.internal.base.parquet.RowGroupEncoder;
import dev.annals.internal.source.read.vector.SliceDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a piece that needs no SQL: some of a decoder's, and then some constant texts.
 *
 * @param decoded the place among the decoder's columns of each of the first
 * @param names those of all the columns
 */
record PageLayout(
    SliceDecoder decoder,
    List<Integer> decoded,
    List<@Nullable String> constants,
    List<String> names) {

  List<ColumnStorage> storages() {
    return Stream.concat(
            decoded.stream().map(decoder.storages()::get),
            constants.stream().map(text -> ColumnStorage.TEXT))
        .toList();
  }

  /** Whether a row group of either layout is also one of the other. */
  boolean isLike(PageLayout other) {
    return equals(other) || (decoded.equals(other.decoded) && storages().equals(other.storages()));
  }

  /** Whether these of the decoder's columns are stored as in the other layout. */
  boolean storesAlike(PageLayout other, IntStream columns) {
    return columns.allMatch(i -> decoder.storages().get(i) == other.decoder.storages().get(i));
  }

  /** Puts a row group's chunks in order, and makes those that it lacks. */
  List<EncodedChunk> arrange(RowGroupEncoder.EncodedGroup group) {
    List<EncodedChunk> chunks = new ArrayList<>();
    try (RowGroupEncoder encoder = new RowGroupEncoder(List.of())) {
      for (int column : decoded) {
        EncodedChunk chunk = group.chunks().get(column);
        chunks.add(
            chunk != null
                ? chunk
                : encoder.constant(decoder.storages().get(column), null, group.rows()));
      }
      constants.forEach(
          text -> chunks.add(encoder.constant(ColumnStorage.TEXT, text, group.rows())));
    }
    return chunks;
  }
}

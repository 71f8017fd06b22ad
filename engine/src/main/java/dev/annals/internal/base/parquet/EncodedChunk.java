package dev.annals.internal.base.parquet;

import java.util.List;
import org.apache.parquet.format.ColumnMetaData;

/**
 * The finished pages of one column in one row group.
 *
 * @param metadata without the column's name, and with offsets from its first page
 */
public record EncodedChunk(ColumnStorage storage, ColumnMetaData metadata, List<byte[]> pages) {}

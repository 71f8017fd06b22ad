package dev.annals.internal.base.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Compresses pages and puts their headers before them, for one thread. */
final class PageCompressor implements AutoCloseable {
  /**
   * A finished page.
   *
   * @param expandedSize what its bytes would take without compression
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Page(byte[] bytes, int expandedSize) {}

  /** Room in which to put a page together. */
  final PageBuffer draft = new PageBuffer();

  private final ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ParquetWriter.ZSTD_LEVEL);
  private final PageBuffer compressed = new PageBuffer();
  private final ByteArrayOutputStream headerBytes = new ByteArrayOutputStream();

  /** Takes a header that lacks only its type and sizes. */
  Page compress(PageBuffer content, PageHeader header) {
    compressed.reserve(Zstd.compressBound(content.size));
    int size =
        zstd.compressByteArray(
            compressed.bytes, 0, compressed.bytes.length, content.bytes, 0, content.size);
    header
        .setType(header.isSetData_page_header() ? PageType.DATA_PAGE : PageType.DICTIONARY_PAGE)
        .setUncompressed_page_size(content.size)
        .setCompressed_page_size(size);
    headerBytes.reset();
    try {
      Util.writePageHeader(header, headerBytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] page = Arrays.copyOf(headerBytes.toByteArray(), headerBytes.size() + size);
    System.arraycopy(compressed.bytes, 0, page, headerBytes.size(), size);
    return new Page(page, headerBytes.size() + content.size);
  }

  @Override
  public void close() {
    zstd.close();
  }
}

package dev.annals.internal.source.read.sas;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A sas7bcat: the header and pages of a data set, with an index whose records lead to the entries.
 * An entry is a chain of pieces, each of which says where the next is.
 */
final class CatalogFile {
  private static final String INDEX_RECORD = "XLSR";
  private static final int FIRST_INDEX_PAGE = 1;
  private static final char IS_ENTRY = 'O';

  private final SasHeader header;
  private final ByteCursor in;
  private final int word;

  /** The bytes that chains may still read. Damaged ones can share pieces, or run in a circle. */
  private long unread;

  private CatalogFile(RandomAccessBytes bytes) throws IOException {
    header = SasHeader.read(bytes);
    in = new ByteCursor(bytes, header.order());
    word = header.word();
    unread = bytes.size();
  }

  static List<CatalogEntry> entries(
      RandomAccessBytes bytes, SourceInput catalog, ReadSettings settings) throws IOException {
    CatalogFile file = new CatalogFile(bytes);
    FileText text =
        new FileText(
            catalog, settings, SasCharsets.declared(file.header.encoding(), catalog, settings));
    List<CatalogEntry> entries = new ArrayList<>();
    for (long record : file.index()) {
      CatalogEntry.of(file.chain(record), file.header, text).ifPresent(entries::add);
    }
    return entries;
  }

  /** Returns the positions of the index's records that lead to an entry. */
  private List<Long> index() throws IOException {
    int kind = word == Long.BYTES ? 78 : 50 + header.padding();
    List<Long> records = new ArrayList<>();
    for (long page = FIRST_INDEX_PAGE; page < header.pageCount(); page++) {
      String bytes = in.seek(header.pageStart(page)).raw(header.pageSize());
      boolean isIndex =
          page == FIRST_INDEX_PAGE
              || bytes.startsWith(INDEX_RECORD, 4 * word)
              || bytes.startsWith(INDEX_RECORD, 16);
      for (int at = isIndex ? bytes.indexOf(INDEX_RECORD) : -1;
          at >= 0 && at + kind < bytes.length();
          at = bytes.indexOf(INDEX_RECORD, at + kind)) {
        if (bytes.charAt(at + kind) == IS_ENTRY) {
          records.add(header.pageStart(page) + at);
        }
      }
    }
    return records;
  }

  private ByteBuffer chain(long record) throws IOException {
    ByteArrayOutputStream entry = new ByteArrayOutputStream();
    long page = in.seek(record + word).number(word);
    int offset = in.u16();
    while (page > 0 && offset > 0) {
      long piece = header.pageStart(page - 1) + offset;
      page = in.seek(piece).number(word);
      offset = in.u16();
      int length = in.u16();
      unread -= 4L * word + length;
      if (unread < 0) {
        throw new UnreadableSource("its index is damaged");
      }
      entry.writeBytes(in.seek(piece + 4L * word).bytes(length));
    }
    return ByteBuffer.wrap(entry.toByteArray()).order(header.order());
  }
}

package dev.annals.internal.source.read.sas;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The subheaders that describe the data set, gathered from its first pages and its amendments. */
final class SasMetadata {

  private static final int ROW_LENGTH_WORD = 5;
  private static final int ROW_COUNT_WORD = 6;
  private static final int DELETED_COUNT_WORD = 7;
  private static final int LIST_START = 8;
  private static final int NAME_ENTRY = 8;
  private static final int FORMAT_REFERENCE = 22;
  private static final int LABEL_REFERENCE = 28;
  private static final int REFERENCE_BYTES = 6;
  private static final int COMPRESSION_NAME = 12;
  private static final String BINARY_COMPRESSION = "SASYZCR2";

  /** A reference to a name, label or format within one of the text subheaders. */
  record Reference(int block, int offset, int length) {
    static final Reference NONE = new Reference(0, 0, 0);

    static Reference at(ByteBuffer bytes, int at) {
      return at + REFERENCE_BYTES > bytes.limit()
          ? NONE
          : new Reference(bytes.getChar(at), bytes.getChar(at + 2), bytes.getChar(at + 4));
    }
  }

  /** Where a column lies in a row. */
  record Attributes(long offset, int width, boolean isText) {}

  final List<Reference> names = new ArrayList<>();
  final List<Attributes> attributes = new ArrayList<>();
  final List<Reference> formats = new ArrayList<>();
  final List<Reference> labels = new ArrayList<>();
  long rowLength = -1;
  long rowCount;
  long deletedCount;
  long columnCount = -1;

  /** The first page that may hold a row, and the first pointer there that may lead to one. */
  long firstRowPage;

  int firstRowPointer;

  private final SasHeader header;
  private final int word;
  private final List<ByteBuffer> texts = new ArrayList<>();

  private SasMetadata(SasHeader header) {
    this.header = header;
    this.word = header.word();
  }

  static SasMetadata read(SasPageReader pages, SasHeader header) throws IOException {
    SasMetadata metadata = new SasMetadata(header);
    while (metadata.firstRowPage < header.pageCount()
        && !metadata.takeUpToRows(pages.get(metadata.firstRowPage))) {
      metadata.firstRowPage++;
    }
    metadata.takeAmendments(pages);
    metadata.check();
    return metadata;
  }

  boolean hasBinaryCompression() {
    Reference name = new Reference(0, COMPRESSION_NAME, BINARY_COMPRESSION.length());
    return holds(name)
        && BINARY_COMPRESSION.equals(new String(text(name), StandardCharsets.ISO_8859_1));
  }

  /**
   * Returns a name, label or format. It is checked against the length of its whole subheader, since
   * ReadStat writes too small a length within that.
   */
  byte[] text(Reference reference) {
    if (reference.length() == 0) {
      return new byte[0];
    }
    if (!holds(reference)) {
      throw damaged("a name or label lies outside the text");
    }
    byte[] text = new byte[reference.length()];
    texts.get(reference.block()).get(word + reference.offset(), text);
    return text;
  }

  private boolean holds(Reference reference) {
    return reference.block() < texts.size()
        && word + reference.offset() + reference.length() <= texts.get(reference.block()).limit();
  }

  static UnreadableSource damaged(String how) {
    return new UnreadableSource("the description of the columns is damaged: " + how);
  }

  /** Takes a page's subheaders up to its first row, and returns whether the rows begin on it. */
  private boolean takeUpToRows(SasPage page) {
    for (firstRowPointer = 0; firstRowPointer < page.pointers(); firstRowPointer++) {
      int flags = page.flags(firstRowPointer);
      if (flags == SasPage.IGNORED || page.length(firstRowPointer) == 0) {
        continue;
      }
      if (flags != 0) {
        return true;
      }
      ByteBuffer bytes = page.subheader(firstRowPointer);
      Optional<SasSubheader> kind = SasSubheader.of(bytes, header);
      // A row that would not compress is stored as it is, and may begin like any signature.
      boolean described =
          formats.size() >= columnCount && attributes.size() >= columnCount && !page.isAmendment();
      if (bytes.limit() == rowLength && (kind.isEmpty() || (described && columnCount >= 0))) {
        return true;
      }
      kind.ifPresent(known -> take(known, bytes));
    }
    return page.packedRows() > 0;
  }

  /** Names, labels and formats that were changed later lie in text on pages near the end. */
  private void takeAmendments(SasPageReader pages) throws IOException {
    int needed =
        Stream.of(names, formats, labels)
            .flatMap(List::stream)
            .filter(r -> r.length() > 0)
            .mapToInt(r -> r.block() + 1)
            .max()
            .orElse(0);
    Deque<ByteBuffer> amended = new ArrayDeque<>();
    for (long index = header.pageCount() - 1;
        index > firstRowPage && texts.size() + amended.size() < needed;
        index--) {
      SasPage page = pages.get(index);
      for (int pointer = page.pointers() - 1; page.isAmendment() && pointer >= 0; pointer--) {
        if (page.flags(pointer) == 0
            && SasSubheader.of(page.subheader(pointer), header)
                .equals(Optional.of(SasSubheader.TEXT))) {
          amended.addFirst(page.subheader(pointer));
        }
      }
    }
    texts.addAll(amended);
  }

  private void take(SasSubheader kind, ByteBuffer bytes) {
    switch (kind) {
      case ROW_SIZE -> {
        rowLength = word(bytes, ROW_LENGTH_WORD);
        rowCount = word(bytes, ROW_COUNT_WORD);
        deletedCount = word(bytes, DELETED_COUNT_WORD);
      }
      case COLUMN_COUNT -> columnCount = word(bytes, 1);
      case TEXT -> texts.add(bytes);
      case NAMES -> entries(bytes, NAME_ENTRY).forEach(at -> names.add(Reference.at(bytes, at)));
      case ATTRIBUTES ->
          entries(bytes, word + 8)
              .forEach(
                  at ->
                      attributes.add(
                          new Attributes(
                              header.word(bytes, at),
                              bytes.getInt(at + word),
                              bytes.get(at + word + 6) != 1)));
      case FORMAT_AND_LABEL -> {
        formats.add(Reference.at(bytes, 3 * word + FORMAT_REFERENCE));
        labels.add(Reference.at(bytes, 3 * word + LABEL_REFERENCE));
      }
      case COUNTS, LIST -> {}
    }
    RowFormat.checkColumns(
        Math.max(Math.max(1, columnCount), Math.max(names.size(), attributes.size())));
  }

  private long word(ByteBuffer bytes, int index) {
    if ((index + 1) * word > bytes.limit()) {
      throw damaged("a subheader is too short");
    }
    return header.word(bytes, index * word);
  }

  /** The offsets of a list's entries, which a trailer of a word and four bytes follows. */
  private IntStream entries(ByteBuffer bytes, int size) {
    int start = word + LIST_START;
    return IntStream.range(0, (bytes.limit() - start - word - 4) / size).map(i -> start + i * size);
  }

  private void check() {
    if (rowLength < 0 || columnCount < 0) {
      throw new UnreadableSource(
          "it has no description of its rows: it is damaged, or protected by a password");
    }
    RowFormat.checkColumns(columnCount);
    if (names.size() < columnCount || attributes.size() < columnCount || texts.isEmpty()) {
      throw damaged("some are missing");
    }
    if (rowLength == 0
        || rowLength > header.pageSize()
        || deletedCount < 0
        || deletedCount > rowCount) {
      throw damaged("the length or number of the rows is impossible");
    }
  }
}

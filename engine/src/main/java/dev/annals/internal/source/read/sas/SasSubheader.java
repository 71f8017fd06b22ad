package dev.annals.internal.source.read.sas;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of subheader that describe the data set, each known by its first word. */
enum SasSubheader {
  ROW_SIZE(0xF7F7F7F7),
  COLUMN_COUNT(0xF6F6F6F6),
  COUNTS(0xFFFFFC00),
  TEXT(0xFFFFFFFD),
  NAMES(0xFFFFFFFF),
  ATTRIBUTES(0xFFFFFFFC),
  LIST(0xFFFFFFFE),
  FORMAT_AND_LABEL(0xFFFFFBFE);

  private final int signature;

  SasSubheader(int signature) {
    this.signature = signature;
  }

  static Optional<SasSubheader> of(ByteBuffer bytes, SasHeader header) {
    if (bytes.limit() < header.word()) {
      return Optional.empty();
    }
    long first = header.word(bytes, 0);
    int high = (int) (first >>> Integer.SIZE);
    // The first two signatures are four bytes, which big-endian files put in the high half.
    int signature =
        high == ROW_SIZE.signature || high == COLUMN_COUNT.signature ? high : (int) first;
    return Stream.of(values()).filter(kind -> kind.signature == signature).findAny();
  }
}

package dev.annals.internal.source.read.fixed;

import dev.annals.internal.source.read.text.TextBody;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file with a record on each line, and the records of it that are read.
 *
 * @param body from the first record on
 * @param linesAbove the lines of the source before that
 * @param linesEach the lines of the source that make a record
 * @param copied whether the body is a copy, whose positions are characters
 */
record FixedFile(
    TextBody body,
    FixedLayout layout,
    RecordType type,
    long linesAbove,
    int linesEach,
    boolean copied) {
  private static final int HEAD = 2 * FixedLayout.MAX_RECORD;

  /**
   * Takes the source as it is or, if its records are not plain lines, copies it to the scratch
   * file.
   */
  static FixedFile of(
      TextBody body, FixedLayout layout, RecordType type, int linesAbove, Path scratch)
      throws IOException {
    FixedLayout.Framing framing = layout.framing();
    String head = head(body);
    int lineFeed = head.indexOf('\n');
    boolean endsByReturn =
        head.indexOf('\r') >= 0 && (lineFeed < 0 || head.indexOf('\r') < lineFeed - 1);
    boolean hasOneLine = !endsByReturn && head.stripTrailing().indexOf('\n') < 0;
    int length =
        hasOneLine && layout.typeField() == null
            ? recordLength(body, framing, type, lineFeed < 0)
            : 0;
    if (TextBody.isBytewise(body.charset())
        && framing.lines() == 1
        && length == 0
        && !endsByReturn) {
      return new FixedFile(below(body, linesAbove), layout, type, linesAbove, 1, false);
    }
    RecordCopy copy = new RecordCopy(type, framing.lines(), length);
    return new FixedFile(
        copy.write(body, linesAbove, scratch),
        layout,
        copy.joined(),
        linesAbove,
        framing.lines(),
        true);
  }

  /** The line of the source, from 1, on which a line of the body begins. */
  long sourceLine(long line) {
    return linesAbove + (line - 1) * linesEach + 1;
  }

  /**
   * Returns the length at which a file without line ends is cut into records, or 0 if it is not.
   * That is the stated length, or else where the last column ends, if that divides the file.
   */
  private static int recordLength(
      TextBody body, FixedLayout.Framing framing, RecordType type, boolean lacksLineFeed) {
    if (framing.lineLength() > 0) {
      return framing.lineLength();
    }
    int extent = type.extent(0);
    return lacksLineFeed && extent > 0 && (body.end() - body.start()) % extent == 0 ? extent : 0;
  }

  private static String head(TextBody body) throws IOException {
    try (InputStream in = Files.newInputStream(body.path())) {
      in.skipNBytes(body.start());
      return new String(
          in.readNBytes((int) Math.min(HEAD, body.end() - body.start())), body.charset());
    }
  }

  private static TextBody below(TextBody body, int lines) throws IOException {
    long start = body.start();
    try (InputStream in = new BufferedInputStream(Files.newInputStream(body.path()))) {
      in.skipNBytes(start);
      for (int left = lines; left > 0 && start < body.end(); start++) {
        left -= in.read() == '\n' ? 1 : 0;
      }
    }
    return new TextBody(body.path(), body.name(), body.charset(), start, body.end());
  }
}

package dev.annals.internal.source.read.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.io.ByteWords;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.CellSpans;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns a file's text into UTF-8, for one thread. */
public final class TextDecoder {
  /** What a cell turned out to be. */
  public enum Outcome {
    ASCII,
    DECODED,
    /** It ended in the middle of a character, whose first bytes were left out. */
    CUT,
    UNDECODABLE;

    public boolean isWhole() {
      return this == ASCII || this == DECODED;
    }
  }

  /** Is told of each cell that is not ASCII, with its row in the batch. */
  @FunctionalInterface
  public interface OutcomeListener {
    void met(int row, Outcome outcome);
  }

  /** Some bytes of a file, and their text. That is empty if they cannot be decoded. */
  @SuppressWarnings("ArrayRecordComponent")
  public record DecodedText(byte[] raw, byte[] utf8, Outcome outcome) {
    public String string() {
      return new String(utf8, UTF_8);
    }
  }

  private static final long BLANKS = ' ' * ByteWords.EACH_BYTE;
  private static final int ASCII_CHARACTERS = 128;
  private static final int REMEMBERED_BITS = 10;
  private static final int LONGEST_REMEMBERED = 128;

  private final CharsetDecoder decoder;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final boolean asciiIsItself;

  /** Recent cells by the hash of their bytes, so that a repeated one is decoded once. */
  private final @Nullable DecodedText[] remembered = new DecodedText[1 << REMEMBERED_BITS];

  public TextDecoder(Charset charset) {
    decoder = charset.newDecoder();
    asciiIsItself = isAsciiItself(charset);
  }

  /** The length of a cell without the blanks and zeros that pad it. */
  public static int unpadded(byte[] bytes, int start, int width) {

    if (width <= Long.BYTES) {
      return filled(ByteWords.get(bytes, start, width) & ~BLANKS);
    }
    int before = width - Long.BYTES;
    long last = ByteWords.get(bytes, start + before) & ~BLANKS;
    while (last == 0 && before > 0) {
      before = Math.max(0, before - Long.BYTES);
      last = ByteWords.get(bytes, start + before) & ~BLANKS;
    }
    return before + filled(last);
  }

  /** The length of a cell up to its first zero, without the blanks before that. */
  public static int terminated(byte[] bytes, int start, int width) {
    if (width > Long.BYTES) {
      return unpadded(bytes, start, ByteWords.find(0, bytes, start, start + width) - start);
    }
    long word = ByteWords.get(bytes, start, width);
    long before = (Long.lowestOneBit(ByteWords.matching(word, 0)) >>> 7) - 1;
    return filled(word & before & ~BLANKS);
  }

  /** How many bytes a word has, up to the last that is not zero. */
  private static int filled(long word) {
    return Long.BYTES - (Long.numberOfLeadingZeros(word) >>> 3);
  }

  /** Adds all the rows of a batch. A cell that cannot be decoded is added as missing. */
  public void addAll(CellSpans spans, CellBatch cells, OutcomeListener listener) {
    if (asciiIsItself && cells.addIfAscii(spans)) {
      return;
    }
    for (int row = 0; row < spans.size; row++) {
      add(
          spans.bytes,
          CellSpans.start(spans.spans[row]),
          CellSpans.length(spans.spans[row]),
          cells,
          listener);
    }
  }

  /** Adds one cell with its blanks. One that is empty or cannot be decoded is added as missing. */
  public void add(byte[] bytes, int start, int length, CellBatch cells, OutcomeListener listener) {
    if (length == 0) {
      cells.addMissing();
      return;
    }
    if (asciiIsItself && ByteWords.isAscii(bytes, start, length)) {
      cells.addText(bytes, start, length);
      return;
    }
    DecodedText text = decode(bytes, start, length);
    listener.met(cells.rows(), text.outcome());
    if (text.utf8().length == 0) {
      cells.addMissing();
    } else {
      cells.addText(text.utf8(), 0, text.utf8().length);
    }
  }

  /** Decodes a cell with its blanks. The arrays of the result must not be changed. */
  public DecodedText decode(byte[] bytes, int start, int length) {
    if (length > LONGEST_REMEMBERED) {
      return transcode(Arrays.copyOfRange(bytes, start, start + length));
    }
    int slot = (int) (ByteWords.hash(bytes, start, length) >>> (Long.SIZE - REMEMBERED_BITS));
    DecodedText text = remembered[slot];
    if (text == null
        || !Arrays.equals(text.raw(), 0, text.raw().length, bytes, start, start + length)) {
      text = transcode(Arrays.copyOfRange(bytes, start, start + length));
      remembered[slot] = text;
    }
    return text;
  }

  private DecodedText transcode(byte[] raw) {
    if (raw.length == 0 || (asciiIsItself && ByteWords.isAscii(raw, 0, raw.length))) {
      return new DecodedText(raw, raw, Outcome.ASCII);
    }
    ByteBuffer in = ByteBuffer.wrap(raw);
    CharBuffer characters =
        CharBuffer.allocate((int) Math.ceil(raw.length * (double) decoder.maxCharsPerByte()));
    ByteBuffer out = ByteBuffer.allocate(3 * characters.capacity());
    if (decoder.reset().decode(in, characters, false).isError()
        || encoder.reset().encode(characters.flip(), out, true).isError()) {
      return new DecodedText(raw, new byte[0], Outcome.UNDECODABLE);
    }
    return new DecodedText(
        raw,
        Arrays.copyOf(out.array(), out.position()),
        in.hasRemaining() ? Outcome.CUT : Outcome.DECODED);
  }

  /** Whether seven-bit bytes always mean ASCII. In ISO 2022, escapes give them other meanings. */
  private static boolean isAsciiItself(Charset charset) {
    byte[] ascii = new byte[ASCII_CHARACTERS];
    for (int i = 0; i < ascii.length; i++) {
      ascii[i] = (byte) i;
    }
    return new String(ascii, charset).equals(new String(ascii, StandardCharsets.US_ASCII));
  }
}

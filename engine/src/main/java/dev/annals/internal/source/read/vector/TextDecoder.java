package dev.annals.internal.source.read.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns fixed-width text into the UTF-8 that DuckDB takes, without an object per cell. */
public final class TextDecoder {
  /** What the last cell turned out to be. */
  public enum Outcome {
    ASCII,
    DECODED,
    /** It ended in the middle of a character, whose first bytes were left out. */
    CUT,
    UNDECODABLE
  }

  private static final int LONGEST_POOLED = 64;
  private static final int ASCII_CHARACTERS = 128;

  private final CharsetDecoder decoder;
  private final CharsetEncoder utf8 = UTF_8.newEncoder();
  private final boolean asciiIsItself;
  private ByteBuffer in = ByteBuffer.allocate(0);
  private CharBuffer characters = CharBuffer.allocate(0);
  private ByteBuffer out = ByteBuffer.allocate(0);
  private Outcome outcome = Outcome.ASCII;

  /**
   * DuckDB's driver wants each cell in an array of its own length, so arrays are lent by length.
   */
  private final byte[][][] pool = new byte[LONGEST_POOLED + 1][0][];

  private final int[] lent = new int[LONGEST_POOLED + 1];

  public TextDecoder(Charset charset) {
    decoder = charset.newDecoder();
    asciiIsItself = isAsciiItself(charset);
  }

  /** The cell without its padding, or null if blank. The array is valid until {@link #recycle}. */
  public byte @Nullable [] decode(byte[] bytes, int start, int width) {
    int end = start + width;
    while (end > start && (bytes[end - 1] | ' ') == ' ') {
      end--;
    }
    return exactly(bytes, start, end);
  }

  /** Decodes the bytes from start to end with their blanks, or returns null if there are none. */
  public byte @Nullable [] exactly(byte[] bytes, int start, int end) {
    int highBits = 0;
    for (int i = start; i < end; i++) {
      highBits |= bytes[i];
    }
    if (highBits >= 0 && asciiIsItself) {
      outcome = Outcome.ASCII;
      return copy(bytes, start, end - start);
    }
    return transcode(bytes, start, end - start);
  }

  /** Decodes a cell without its padding into a string, which is empty if the cell is blank. */
  public String string(byte[] bytes, int start, int width) {
    recycle();
    byte[] text = decode(bytes, start, width);
    return text == null ? "" : new String(text, UTF_8);
  }

  public Outcome outcome() {
    return outcome;
  }

  /** Takes back every array that was handed out. */
  public void recycle() {
    Arrays.fill(lent, 0);
  }

  private byte @Nullable [] transcode(byte[] bytes, int start, int length) {
    if (length > in.capacity()) {
      in = ByteBuffer.allocate(length);
      characters = CharBuffer.allocate((int) Math.ceil(length * decoder.maxCharsPerByte()));
      out = ByteBuffer.allocate(3 * characters.capacity());
    }
    in.clear().put(bytes, start, length).flip();
    if (decoder.reset().decode(in, characters.clear(), false).isError()) {
      outcome = Outcome.UNDECODABLE;
      return null;
    }
    outcome = in.hasRemaining() ? Outcome.CUT : Outcome.DECODED;
    if (utf8.reset().encode(characters.flip(), out.clear(), true).isError()) {
      outcome = Outcome.UNDECODABLE;
    }
    return copy(out.array(), 0, out.position());
  }

  private byte @Nullable [] copy(byte[] bytes, int start, int length) {
    if (length == 0) {
      return null;
    }
    byte[] cell = length <= LONGEST_POOLED ? borrow(length) : new byte[length];
    System.arraycopy(bytes, start, cell, 0, length);
    return cell;
  }

  private byte[] borrow(int length) {
    int index = lent[length]++;
    if (index == pool[length].length) {
      pool[length] = Arrays.copyOf(pool[length], 2 * index + 1);
      for (int i = index; i < pool[length].length; i++) {
        pool[length][i] = new byte[length];
      }
    }
    return pool[length][index];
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

package dev.annals.internal.source.read.r;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.source.read.vector.TextDecoder;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Decodes strings, each of which R marks as UTF-8 or Latin-1 or leaves in its session's encoding.
 */
final class RStringDecoder {
  /** R reads its Latin-1 as this superset. */
  private static final Charset LATIN1 = Charset.forName("windows-1252");

  private static final byte[] EMPTY = {};

  private final Charset charset;
  private final TextDecoder unmarked;
  private final TextDecoder utf8 = new TextDecoder(UTF_8);
  private final TextDecoder latin1 = new TextDecoder(LATIN1);

  RStringDecoder(Charset charset) {
    this.charset = charset;
    unmarked = new TextDecoder(charset);
  }

  Charset charset() {
    return charset;
  }

  /**
   * Returns the string in UTF-8, valid until {@link #recycle}, or null if it does not decode. A
   * mark that is plainly wrong, as readr leaves on a Latin-1 file, counts as none.
   */
  byte @Nullable [] decode(RString text) {
    byte[] marked =
        text.isMarkedUtf8()
            ? decode(text, utf8)
            : text.isMarkedLatin1() ? decode(text, latin1) : null;
    return marked != null ? marked : decode(text, unmarked);
  }

  /** Returns a name or a label, with U+FFFD for any byte that does not decode. */
  String lenient(RString text) {
    recycle();
    byte[] decoded = decode(text);
    return decoded == null
        ? new String(text.bytes, 0, text.length, charset)
        : new String(decoded, UTF_8);
  }

  void recycle() {
    unmarked.recycle();
    utf8.recycle();
    latin1.recycle();
  }

  private static byte @Nullable [] decode(RString text, TextDecoder decoder) {
    byte[] decoded = decoder.exactly(text.bytes, 0, text.length);
    return switch (decoder.outcome()) {
      case ASCII, DECODED -> decoded == null ? EMPTY : decoded;
      case CUT, UNDECODABLE -> null;
    };
  }
}

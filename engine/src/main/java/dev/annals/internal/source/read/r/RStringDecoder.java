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
   * Returns the string in UTF-8, or null if it does not decode. A mark that is plainly wrong, as
   * readr leaves on a Latin-1 file, counts as none.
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

    byte[] decoded = decode(text);
    return decoded == null
        ? new String(text.bytes, 0, text.length, charset)
        : new String(decoded, UTF_8);
  }

  private static byte @Nullable [] decode(RString text, TextDecoder decoder) {
    TextDecoder.DecodedText decoded = decoder.decode(text.bytes, 0, text.length);
    return decoded.outcome().isWhole() ? decoded.utf8() : null;
  }
}

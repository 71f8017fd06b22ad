package dev.annals.internal.use.export;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;

/** Text as the bytes of UTF-8, in which all the binary formats are written. */
final class Utf8Text {
  private Utf8Text() {}

  static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  static int length(String text) {
    return bytes(text).length;
  }

  /** Returns the bytes and the zero that ends them. */
  static byte[] terminated(String text) {
    return bytes(text + '\0');
  }

  /** Returns as many whole characters of the text as fit in {@code maxBytes}. */
  static String cut(String text, int maxBytes) {
    if (length(text) <= maxBytes) {
      return text;
    }
    CharBuffer characters = CharBuffer.wrap(text);
    StandardCharsets.UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(maxBytes), true);
    return text.substring(0, characters.position());
  }
}

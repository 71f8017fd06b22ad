package dev.annals.internal.source.read.r;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Room for one string's bytes, which is used again for the next. */
final class RString {
  private static final int LATIN1 = 1 << 14;
  private static final int UTF8 = 1 << 15;

  byte[] bytes = new byte[64];
  int length;
  int flags;

  byte[] resize(int newLength) {
    if (newLength > bytes.length) {
      bytes = new byte[newLength];
    }
    length = newLength;
    return bytes;
  }

  void setAscii(String text) {
    System.arraycopy(text.getBytes(UTF_8), 0, resize(text.length()), 0, text.length());
    flags = 0;
  }

  boolean isMarkedLatin1() {
    return (flags & LATIN1) != 0;
  }

  boolean isMarkedUtf8() {
    return (flags & UTF8) != 0;
  }
}

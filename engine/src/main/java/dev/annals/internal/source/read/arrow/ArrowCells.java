package dev.annals.internal.source.read.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonPrimitive;
import dev.annals.internal.base.message.UnreadableSource;
import org.jspecify.annotations.Nullable;

/** The cells of one Arrow vector, as {@link ArrowSqlValues} expects them. */
@FunctionalInterface
interface ArrowCells {
  int LONGEST = 64 << 20;

  /** Returns a Long, a Double, text as UTF-8 bytes, a {@link NestedCell}, or null. */
  @Nullable Object at(int index);

  /** A list or a struct. */
  @FunctionalInterface
  interface NestedCell {
    void appendJson(StringBuilder json);
  }

  /** Returns a cell that is text or nested, in UTF-8. */
  static byte[] text(Object cell) {
    if (cell instanceof byte[] bytes) {
      return bytes;
    }
    StringBuilder json = new StringBuilder();
    appendJson(cell, json);
    return json.toString().getBytes(UTF_8);
  }

  /** Doubles are quoted, since JSON has no NaN. */
  static void appendJson(@Nullable Object cell, StringBuilder json) {
    if (cell instanceof NestedCell nested) {
      nested.appendJson(json);
    } else if (cell instanceof byte[] bytes) {
      json.append(new JsonPrimitive(new String(bytes, UTF_8)));
    } else {
      json.append(cell instanceof Double ? "\"" + cell + '"' : cell);
    }
    checkLength(json.length());
  }

  static void checkLength(long bytes) {
    if (bytes > LONGEST) {
      throw UnreadableSource.beyondLimit("it has a cell longer", LONGEST, "byte");
    }
  }
}

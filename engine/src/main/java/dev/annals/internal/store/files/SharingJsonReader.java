package dev.annals.internal.store.files;

import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON, and gives equal texts as one string. A wide dictionary repeats a few of them often.
 */
public final class SharingJsonReader extends JsonReader {
  private static final int SLOTS = 1 << 14;

  /** The last text of each hash. A text that has been pushed out is merely held twice. */
  private final @Nullable String[] recent = new String[SLOTS];

  public SharingJsonReader(Reader json) {
    super(json);
  }

  @Override
  public String nextString() throws IOException {
    String text = super.nextString();
    int slot = text.hashCode() & (SLOTS - 1);
    String earlier = recent[slot];
    if (earlier != null && earlier.equals(text)) {
      return earlier;
    }
    recent[slot] = text;
    return text;
  }
}

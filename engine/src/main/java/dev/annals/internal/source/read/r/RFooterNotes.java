package dev.annals.internal.source.read.r;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.InflaterInputStream;

/** Reads the attributes that R's arrow serializes into the footer of a Parquet or Feather file. */
public final class RFooterNotes {
  private static final int MAX_BYTES = 64 << 20;

  private RFooterNotes() {}

  /** Reads the metadata of a column of the type arrow.r.vctrs, which is an empty vector like it. */
  public static RColumnNotes ofPrototype(String serialized) throws IOException {
    RDocument document = document(serialized.getBytes(UTF_8));
    return RColumnNotes.of(object(document), document);
  }

  /** Reads the footer's entry "r", and returns what it says of each column, by name. */
  public static Map<String, RColumnNotes> ofTable(String serialized) throws IOException {
    RDocument document = document(serialized.getBytes(UTF_8));
    RObject table = object(document);
    if (table.type() == RType.RAW) {
      document = document(inflate(table, document));
      table = object(document);
    }
    Map<String, RColumnNotes> notes = new HashMap<>();
    RObject columns = document.items(table).getOrDefault("columns", RObject.OTHER);
    for (Map.Entry<String, RObject> column : document.items(columns).entrySet()) {
      RObject attributes =
          document.items(column.getValue()).getOrDefault("attributes", RObject.OTHER);
      notes.put(
          column.getKey(),
          RColumnNotes.of(RObject.OTHER.with(document.items(attributes)), document));
    }
    return notes;
  }

  /** Large metadata is compressed with zlib, and serialized once more. */
  private static byte[] inflate(RObject raw, RDocument document) throws IOException {
    byte[] packed = new byte[(int) Math.min(raw.length(), MAX_BYTES)];
    RElements.ElementCursor cursor = raw.elements().from(document.input(), 0);
    for (int i = 0; i < packed.length; i++) {
      packed[i] = (byte) (int) RNumbers.value(cursor.number());
    }
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return in.readNBytes(MAX_BYTES);
    }
  }

  private static RObject object(RDocument document) throws IOException {
    Charset charset = document.encoding().map(Charset::forName).orElse(UTF_8);
    return document.objects(charset).getOrDefault("", RObject.OTHER);
  }

  private static RDocument document(byte[] bytes) throws IOException {
    return new RDocument(
        new RandomAccessBytes() {
          @Override
          public long size() {
            return bytes.length;
          }

          @Override
          public void read(long position, byte[] into, int at, int length) {
            System.arraycopy(bytes, (int) position, into, at, length);
          }
        });
  }
}

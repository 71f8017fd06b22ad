package dev.annals.internal.harmonise.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.sql.dictionary.Choices;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * The text in {@code dictionary.history.state}: JSON, which is deflated and in Base64 if it is
 * long. DuckDB writes the whole column again at each edit, and would hold 30 copies of every label.
 */
final class HistoryState {
  private static final int LONGEST_PLAIN = 100_000;

  private HistoryState() {}

  static String of(Choices choices) {
    String json = BuildSnapshot.restoring(choices).json();
    if (json.length() <= LONGEST_PLAIN) {
      return json;
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out = new DeflaterOutputStream(packed, deflater, 1 << 16)) {
      out.write(json.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }

  static Choices parse(String state) {
    if (state.startsWith("{")) {
      return BuildSnapshot.parse(state).choices();
    }
    InputStream packed = Base64.getDecoder().wrap(new ByteArrayInputStream(state.getBytes(UTF_8)));
    try (Reader json = new InputStreamReader(new InflaterInputStream(packed), UTF_8)) {
      return BuildSnapshot.parse(json).choices();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

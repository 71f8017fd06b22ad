package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * The bytes of a text file between its byte-order mark and its padding or {@code --skip-footer}.
 *
 * @param name what to call the file
 */
public record TextBody(Path path, String name, Charset charset, long start, long end) {
  /** {@code otherwise} is the encoding unless a byte-order mark or the settings name one. */
  public static TextBody of(SourceInput input, ReadSettings settings, Charset otherwise)
      throws IOException {
    TextFile file = TextTail.withoutPadding(TextFile.of(input, settings));
    file = TextTail.withoutLines(file, settings.get(ReadSetting.SKIP_FOOTER).orElse(0), ' ');
    boolean told = file.mark() > 0 || settings.has(ReadSetting.ENCODING);
    return new TextBody(
        file.path(), file.name(), told ? file.charset() : otherwise, file.mark(), file.end());
  }

  /** Whether ASCII is itself in the encoding, and no other character holds an ASCII byte. */
  public static boolean isBytewise(Charset charset) {
    return charset.equals(UTF_8)
        || charset.name().matches("windows-125[0-8]|ISO-8859-[0-9]+|US-ASCII");
  }

  /**
   * The text, which fails with a {@link CharacterCodingException} at a bad byte. The caller closes
   * it.
   */
  public Reader reader() throws IOException {
    InputStream in = BoundedInputStream.builder().setPath(path).setMaxCount(end).get();
    in.skipNBytes(start);
    return new BufferedReader(new InputStreamReader(in, charset.newDecoder()));
  }
}

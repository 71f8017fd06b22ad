package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file and its encoding.
 *
 * @param name what to call it
 * @param mark the length of its byte-order mark
 * @param end where its text ends, in bytes
 * @param aligned whether a run of spaces is one delimiter
 * @param quotes whether quotes enclose cells
 * @param grid present if it was written from a sheet
 */
record TextFile(
    Path path,
    String name,
    Charset charset,
    int mark,
    long end,
    boolean aligned,
    boolean quotes,
    @Nullable SheetGrid grid) {
  /** Stands in for bytes that do not decode, so that their line can be named. No text holds it. */
  static final char UNDECODABLE = '\uFFFF';

  static TextFile of(SourceInput input, ReadSettings settings) throws IOException {
    boolean quotes = settings.get(ReadSetting.QUOTES).orElse(true);
    long size = Files.size(input.file());
    try (InputStream in = Files.newInputStream(input.file())) {
      byte[] head = in.readNBytes(3);
      for (Charset marked : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
        byte[] mark = "\uFEFF".getBytes(marked);
        if (Arrays.equals(Arrays.copyOf(head, mark.length), mark)) {
          return new TextFile(
              input.file(), input.name(), marked, mark.length, size, false, quotes, null);
        }
      }
      return new TextFile(
          input.file(),
          input.name(),
          settings.charset().orElse(UTF_8),
          0,
          size,
          false,
          quotes,
          null);
    }
  }

  TextFile endingAt(long place) {
    return new TextFile(path, name, charset, mark, place, aligned, quotes, grid);
  }

  TextFile aligned(boolean byRuns) {
    return new TextFile(path, name, charset, mark, end, byRuns, quotes, grid);
  }

  /** The records from the start of the file. The caller closes them. */
  RecordSplitter records(char delimiter) throws IOException {
    CharsetDecoder decoder =
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE));
    InputStream in = BoundedInputStream.builder().setPath(path).setMaxCount(end).get();
    in.skipNBytes(mark);
    return new RecordSplitter(this, new InputStreamReader(in, decoder), delimiter);
  }
}

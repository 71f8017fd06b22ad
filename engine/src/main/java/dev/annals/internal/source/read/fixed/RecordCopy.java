package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.text.TextBody;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file as UTF-8 with one record on each line. It serves files in other wide encodings,
 * without line feeds, or with several lines to a record.
 */
final class RecordCopy {
  private final int length;

  /** Where each line of a record begins in the joined one. */
  private final int[] offsets;

  private final RecordType joined;
  private long line;
  private boolean afterReturn;

  /** {@code length} is that of each line of a file without line ends, and else 0. */
  RecordCopy(RecordType type, int lines, int length) {
    this.length = length;
    offsets = new int[lines];
    for (int i = 1; i < lines; i++) {
      offsets[i] = offsets[i - 1] + type.extent(i - 1);
    }
    joined =
        new RecordType(
            type.code(),
            type.name(),
            type.fields().stream()
                .map(field -> field.joinedAt(offsets[field.place().line()]))
                .toList());
  }

  /** The record type with its columns' places in the copy. */
  RecordType joined() {
    return joined;
  }

  TextBody write(TextBody body, int linesAbove, Path target) throws IOException {
    List<String> record = new ArrayList<>();
    try (Reader in = body.reader();
        Writer out = Files.newBufferedWriter(target, UTF_8)) {
      for (String text = next(in); text != null; text = next(in)) {
        if (line > linesAbove) {
          record.add(record.size() + 1 < offsets.length ? fitted(text, record.size()) : text);
        }
        if (record.size() == offsets.length) {
          out.append(String.join("", record)).append('\n');
          record.clear();
        }
      }
    } catch (CharacterCodingException e) {
      throw UnreadableSource.encoding(
          body.name(), "a line after line " + Phrases.number(line), body.charset());
    }
    if (!record.stream().allMatch(String::isBlank)) {
      throw new UnreadableSource(
          "the file is cut short: its last record has "
              + record.size()
              + " of its "
              + offsets.length
              + " lines");
    }
    return new TextBody(target, body.name(), UTF_8, 0, Files.size(target));
  }

  /** A line that is not its record's last, padded or cut to where its last column ends. */
  private String fitted(String text, int index) {
    int width = offsets[index + 1] - offsets[index];
    int characters = text.codePointCount(0, text.length());
    return characters < width
        ? text + " ".repeat(width - characters)
        : text.substring(0, text.offsetByCodePoints(0, width));
  }

  /** The next line, or null at the end. */
  private @Nullable String next(Reader in) throws IOException {
    StringBuilder text = new StringBuilder();
    int c = in.read();
    c = afterReturn && c == '\n' ? in.read() : c;
    if (c < 0) {
      return null;
    }
    line++;
    for (; c >= 0 && c != '\n' && c != '\r'; c = in.read()) {
      if (text.append((char) c).length() == length) {
        return text.toString();
      }
      if (text.length() > FixedLayout.MAX_RECORD) {
        throw new UnreadableSource("line " + Phrases.number(line) + " " + FixedLines.TOO_LONG);
      }
    }
    if (length > 0 && !text.isEmpty()) {
      throw new UnreadableSource(
          "the file is cut short: its last record has "
              + text.length()
              + " of its "
              + Phrases.count(length, "character"));
    }
    afterReturn = c == '\r';
    return text.toString();
  }
}

package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.SourceInput;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;

/** Reads a layout of any kind, which its extension tells. */
public final class LayoutFiles {
  /** The extensions of layouts, with the kind that says the most first. */
  public static final List<String> EXTENSIONS = List.of(".xml", ".dct", ".csv");

  /** How many first bytes {@link #isLayout} needs. */
  public static final int HEAD = 8192;

  private static final int MAX_CODEBOOK = 32 << 20;
  private static final int MAX_TEXT = 8 << 20;

  private LayoutFiles() {}

  /**
   * Whether a file of this name and these first bytes is a layout, and not other XML or a table of
   * data.
   */
  public static boolean isLayout(String name, byte[] head) {
    String text = withoutMark(new String(head, UTF_8));
    return has(name, ".dct")
        || (has(name, ".xml") && DdiCodebook.begins(text))
        || (has(name, ".csv") && CsvLayout.begins(text));
  }

  /** The names of the record types of a hierarchical file, or none. */
  public static List<String> recordTypes(SourceInput layout, String dataName) throws IOException {
    List<RecordType> types =
        has(layout.name(), ".xml") ? read(layout, dataName, UTF_8).types() : List.of();
    return types.size() > 1 ? types.stream().map(RecordType::name).toList() : List.of();
  }

  /** Reads a layout. {@code ofData} is the encoding of one that is neither XML nor UTF-8. */
  static FixedLayout read(SourceInput layout, String dataName, Charset ofData) throws IOException {
    try {
      return parse(layout, dataName, ofData);
    } catch (UnreadableSource e) {
      throw new UnreadableSource(
          UserNotice.failure(
              "unreadable-layout",
              "its layout " + layout.name() + " cannot be read: ",
              NoticeException.noticeOf(e, layout.file()).marked()));
    }
  }

  private static FixedLayout parse(SourceInput layout, String dataName, Charset ofData)
      throws IOException {
    if (!Files.isRegularFile(layout.file())) {
      throw new UnreadableSource("there is no file " + layout.file() + ". Name it with --layout");
    }
    boolean isXml = has(layout.name(), ".xml");
    int limit = isXml ? MAX_CODEBOOK : MAX_TEXT;
    if (Files.size(layout.file()) > limit) {
      throw UnreadableSource.beyondLimit("it is larger", limit, "byte");
    }
    if (isXml) {
      try (InputStream in = new BufferedInputStream(Files.newInputStream(layout.file()))) {
        return DdiCodebook.parse(in, dataName);
      }
    }
    byte[] bytes = Files.readAllBytes(layout.file());
    String text = new String(bytes, UTF_8);
    text = withoutMark(text.contains("\uFFFD") ? new String(bytes, ofData) : text);
    if (has(layout.name(), ".dct")) {
      return StataDictionary.parse(text);
    }
    if (has(layout.name(), ".csv") || CsvLayout.begins(text)) {
      return CsvLayout.parse(text);
    }
    throw new UnreadableSource(
        "a layout is a Stata dictionary (.dct), a DDI codebook (.xml), or a .csv of name, start and"
            + " width");
  }

  private static String withoutMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private static boolean has(String name, String extension) {
    return name.toLowerCase(Locale.ROOT).endsWith(extension);
  }
}

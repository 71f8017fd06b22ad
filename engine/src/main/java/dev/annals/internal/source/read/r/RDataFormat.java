package dev.annals.internal.source.read.r;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SheetChooser;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.StreamCompression;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowFile;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** A data frame that R has saved, by itself or among other objects. */
public final class RDataFormat extends RowFormat {
  public RDataFormat() {
    super(
        FileSignatures.R,
        "r",
        List.of(".rds", ".rda", ".rdata"),
        SettingGroup.ENCODING,
        SettingGroup.SPECIAL_MISSING,
        SettingGroup.SHEET);
  }

  /** Revision 1 gave a duration's labels and missing codes in seconds, as its cells are. */
  @Override
  public int revision() {
    return 1;
  }

  @Override
  public List<SheetEntry> sheets(Path file) throws IOException {
    FileSignatures.expect(file, FileSignatures.R);
    try (FileChannel channel = FileChannel.open(file)) {
      RDocument document = new RDocument(RandomAccessBytes.of(channel));
      Charset charset = document.encoding().map(RDataFormat::charsetOrUtf8).orElse(UTF_8);
      return frames(document, charset).keySet().stream()
          .map(name -> new SheetEntry(name, true))
          .toList();
    }
  }

  /** A frame is stored by column and its names come last, so a compressed one is first unpacked. */
  @Override
  protected FileChannel channel(SourceInput input, ReadContext context) throws IOException {
    Optional<StreamCompression> compression = StreamCompression.ofContent(input.file());
    if (compression.isEmpty()) {
      return super.channel(input, context);
    }
    Path plain = context.scratchFile();
    try (InputStream in = Files.newInputStream(input.file())) {
      compression.get().unpack(in, Files.size(input.file()), plain);
      FileSignatures.expect(plain, FileSignatures.R);
      return FileChannel.open(plain, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(plain);
      throw e;
    }
  }

  @Override
  protected RowFile describe(SourceInput input, RandomAccessBytes bytes, ReadSettings settings)
      throws IOException {
    RDocument document = new RDocument(bytes);
    Optional<Charset> declared =
        document.encoding().flatMap(name -> FileText.declared(name, input, settings));
    Charset charset = settings.charset().or(() -> declared).orElse(UTF_8);
    FileText text = new FileText(input, settings, declared.or(() -> Optional.of(charset)));
    Map<String, RObject> frames = frames(document, charset);
    int chosen =
        SheetChooser.choose(List.copyOf(frames.keySet()), settings, "data frame", text::warn);
    RFrame frame = new RFrame(List.copyOf(frames.values()).get(chosen), document);
    frame.warnings().forEach(text::warn);
    checkColumns(frame.columns.size());
    // A few bytes can stand for the sequence from 1 to any number.
    StreamCompression.checkExpansion(
        (long) ((double) frame.rows * frame.columns.size() * Integer.BYTES), bytes.size());
    long textBytes =
        frame.cells.stream()
            .map(RColumnCells::elements)
            .distinct()
            .mapToLong(RElements::textBytes)
            .sum();
    RFrameRows.FrameFile file = new RFrameRows.FrameFile(input.name(), document.input(), charset);
    return new RowFile(
        text,
        frame.columns,
        1,
        textBytes / Math.max(1, frame.rows),
        OptionalLong.of(frame.rows),
        rowsEach -> stretches(frame, file, bytes.size(), rowsEach));
  }

  private static List<RowFile.Stretch> stretches(
      RFrame frame, RFrameRows.FrameFile file, long bytes, int rowsEach) {
    long count = Math.max(1, (frame.rows + rowsEach - 1) / rowsEach);
    return LongStream.range(0, count)
        .mapToObj(
            i ->
                new RowFile.Stretch(
                    bytes / count,
                    () ->
                        new RFrameRows(
                            frame, file, i * rowsEach, Math.min(frame.rows, (i + 1) * rowsEach))))
        .toList();
  }

  /** Returns the data frames of a workspace or of a named list, or the one that the file is. */
  private static Map<String, RObject> frames(RDocument document, Charset charset)
      throws IOException {
    Map<String, RObject> objects = document.objects(charset);
    RObject lone = objects.getOrDefault("", RObject.OTHER);
    if (lone.type() == RType.LIST && !isFrame(lone, document)) {
      objects = document.items(lone);
    }
    Map<String, RObject> frames = new LinkedHashMap<>();
    for (Map.Entry<String, RObject> object : objects.entrySet()) {
      if (isFrame(object.getValue(), document)) {
        frames.put(object.getKey().isEmpty() ? "1" : object.getKey(), object.getValue());
      }
    }
    if (frames.isEmpty()) {
      throw new UnreadableSource("it holds no data frame. Pass it over with --exclude");
    }
    return frames;
  }

  private static Charset charsetOrUtf8(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException refusedWhenTheFileIsRead) {
      return UTF_8;
    }
  }

  private static boolean isFrame(RObject object, RDocument document) throws IOException {
    return object.type() == RType.LIST && document.classes(object).contains("data.frame");
  }
}

package dev.annals.internal.source.formats;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.StreamCompression;
import dev.annals.internal.source.read.arrow.ArrowFormat;
import dev.annals.internal.source.read.excel.ExcelFormat;
import dev.annals.internal.source.read.excel.XlsFormat;
import dev.annals.internal.source.read.fixed.FixedWidthFormat;
import dev.annals.internal.source.read.parquet.ParquetFormat;
import dev.annals.internal.source.read.r.RDataFormat;
import dev.annals.internal.source.read.sas.SasFormat;
import dev.annals.internal.source.read.spss.SpssFormat;
import dev.annals.internal.source.read.stata.StataFormat;
import dev.annals.internal.source.read.text.TextFormat;
import dev.annals.internal.source.read.typing.TypedReading;
import dev.annals.internal.source.read.xport.XportFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The formats that Annals reads. A new one is a package under {@code read} and a line here. */
public final class FormatRegistry {
  public static final SourceFormat FIXED_WIDTH = new FixedWidthFormat();

  /** The formats, in the order of {@link #rank}. */
  private static final List<SourceFormat> ALL =
      List.of(
          new SasFormat(),
          new StataFormat(),
          new SpssFormat(),
          new ParquetFormat(),
          new XportFormat(),
          new ExcelFormat(),
          new TextFormat(),
          FIXED_WIDTH,
          new ArrowFormat(),
          new RDataFormat(),
          new XlsFormat());

  private static final Pattern COMPRESSION =
      Pattern.compile("(?i)" + StreamCompression.EXTENSION + "$");

  private FormatRegistry() {}

  /** Returns the format that a file's name says, looking past that of a compression. */
  public static Optional<SourceFormat> of(Path file) {
    String extension = innerExtension(file);
    return ALL.stream().filter(format -> format.extensions().contains(extension)).findAny();
  }

  /** Whether a layout can make the file one of fixed width. */
  public static boolean takesLayout(Path file) {
    String extension = innerExtension(file);
    return extension.equals(".txt") || FIXED_WIDTH.extensions().contains(extension);
  }

  /**
   * The format that a file is read as, given the one that its name says: with a layout, a .txt is
   * of fixed width.
   */
  public static SourceFormat readAs(SourceFormat named, Path file, ReadSettings settings) {
    return takesLayout(file) && (settings.has(ReadSetting.LAYOUT) || settings.catalogs() != null)
        ? FIXED_WIDTH
        : named;
  }

  private static String innerExtension(Path file) {
    return extension(COMPRESSION.matcher(String.valueOf(file.getFileName())).replaceFirst(""));
  }

  /** Of files that differ only in their extensions, the one of the lowest rank is read. */
  public static int rank(SourceFormat format, Path file) {
    return ALL.indexOf(format) + (isLikelyCopy(format, file) ? ALL.size() : 0);
  }

  /**
   * Whether a file is of a kind in which analysts keep their copies and extracts, and which the
   * first release passed over. However well it is typed, it must not displace a source beside it.
   */
  public static boolean isLikelyCopy(SourceFormat format, Path file) {
    return ALL.indexOf(format) > ALL.indexOf(FIXED_WIDTH)
        || StreamCompression.ofName(file).filter(one -> one != StreamCompression.GZIP).isPresent();
  }

  public static SourceFormat require(Path file) {
    return of(file)
        .orElseThrow(
            () ->
                new UnreadableSource(
                    "this is not a kind of file that Annals reads: " + extensions()));
  }

  /** Opens a source with its text typed as the settings say. */
  public static SourceReading open(
      SourceFormat format, SourceInput input, ReadSettings settings, ReadContext context)
      throws IOException {
    SourceReading reading =
        readAs(format, Path.of(input.name()), settings).open(input, settings, context);
    try {
      boolean needsTyping = reading.origin() != CellOrigin.TYPED || settings.hasTyping();
      return needsTyping ? new TypedReading(reading, settings, context) : reading;
    } catch (IOException | RuntimeException e) {
      reading.close();
      throw e;
    }
  }

  public static List<String> kinds() {
    return ALL.stream().map(SourceFormat::kind).distinct().toList();
  }

  public static String extensions() {
    return ALL.stream().flatMap(format -> format.extensions().stream()).collect(joining(", "))
        + ", also as .gz, .bz2, .xz or .zst, or in a .zip";
  }

  /**
   * Returns the file's extension in lower case and with its dot, or an empty string. Some
   * publishers end a name in a space.
   */
  public static String extension(Path file) {
    return extension(String.valueOf(file.getFileName()));
  }

  private static String extension(String fileName) {
    String name = fileName.stripTrailing().toLowerCase(Locale.ROOT);
    return name.contains(".") ? name.substring(name.lastIndexOf('.')) : "";
  }
}

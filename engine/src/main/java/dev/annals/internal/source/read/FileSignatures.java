package dev.annals.internal.source.read;

import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells what a file is from its first bytes, to explain why it is not what its name says. */
public final class FileSignatures {
  public static final String SAS = "a SAS file";
  public static final String PARQUET = "a Parquet file";

  public static final String SAS_CATALOG = "a SAS catalog";
  public static final String XPORT = "a SAS transport file";
  public static final String STATA = "a Stata file";
  public static final String SPSS = "an SPSS file";
  public static final String ZIP = "a zip archive or an Excel workbook";
  public static final String XLS = "an .xls workbook, or a workbook with a password";
  public static final String R = "an R data file";
  public static final String ARROW = "a Feather or Arrow file";
  private static final int HEAD = 64;

  /** The mark of a workspace, if it is one, and then the version in XDR, binary or ASCII. */
  private static final String R_START =
      "(RD[XAB][23]\\r?\\n)?(X\\n\\x00{3}[\\x02\\x03]|B\\n[\\x02\\x03]\\x00{3}"
          + "|A\\r?\\n[23]\\r?\\n[0-9]{6}\\r?\\n[0-9]{6}\\r?\\n)";

  /** The pattern of each kind's first bytes, read as Latin-1. */
  private static final Map<String, String> KINDS =
      Map.ofEntries(
          Map.entry(
              SAS,
              "\\x00{12}\\xc2\\xea\\x81\\x60\\xb3\\x14\\x11\\xcf|\\x00{28}\\x18\\x1f\\x10\\x11"),
          Map.entry(SAS_CATALOG, "\\x00{12}\\xc2\\xea\\x81\\x63"),
          Map.entry(PARQUET, "PAR1[\\x00-\\x08\\x15\\x19]"),
          Map.entry(ZIP, "PK(\\x03\\x04|\\x05\\x06)"),
          Map.entry(XLS, "\\xd0\\xcf\\x11\\xe0"),
          Map.entry(R, R_START),
          Map.entry(
              ARROW, "ARROW1\\x00\\x00|\\xff{4}(?s:..)[\\x00-\\x04]\\x00|FEA1[\\x00-\\xff]*\\x00"),
          entry(StreamCompression.GZIP),
          entry(StreamCompression.BZIP2),
          entry(StreamCompression.XZ),
          entry(StreamCompression.ZSTANDARD),
          Map.entry(STATA, "<stata_dta>|[f-s][\\x00-\\x02]\\x01"),
          Map.entry(SPSS, "\\$FL[23]"),
          Map.entry("an SPSS file with a password", "\\x1c\\x00{7}ENCRYPTED"),
          Map.entry(XPORT, "HEADER RECORD\\*{7}"),
          Map.entry("a file from PROC CPORT, which only SAS can read", "\\*\\*COMPRESSED\\*\\*"),
          Map.entry(
              "a web page or a document",
              "(?i)(\\xef\\xbb\\xbf)?\\s*(<!doctype|<html|<\\?xml|%PDF-)"));

  private FileSignatures() {}

  /** Refuses a file that is empty, or not of the kind that its name says. */
  public static void expect(Path file, String kind) throws IOException {
    Optional<String> found = kind(file);
    if (!found.equals(Optional.of(kind))) {
      throw mislabelled(kind, found);
    }
  }

  /** Refuses a file that is empty, or of any kind known not to be a table in text. */
  public static void expectText(Path file) throws IOException {
    Optional<String> found = kind(file);
    if (found.isPresent()) {
      throw mislabelled("a text table", found);
    }
  }

  /** Whether the file is of this kind. An empty one is refused. */
  public static boolean is(Path file, String kind) throws IOException {
    return kind(file).equals(Optional.of(kind));
  }

  private static Map.Entry<String, String> entry(StreamCompression compression) {
    return Map.entry(compression.signature(), compression.magic());
  }

  static Optional<String> kind(Path file) throws IOException {
    String head;
    try (InputStream in = Files.newInputStream(file)) {
      head = new String(in.readNBytes(HEAD), StandardCharsets.ISO_8859_1);
    }
    if (head.isEmpty()) {
      throw new UnreadableSource("the file is empty");
    }
    return KINDS.entrySet().stream()
        .filter(kind -> Pattern.compile(kind.getValue()).matcher(head).lookingAt())
        .map(Map.Entry::getKey)
        .findAny();
  }

  private static UnreadableSource mislabelled(String expected, Optional<String> found) {
    return new UnreadableSource(
        "its name says that it is "
            + expected
            + ", but it is "
            + found.orElse("not")
            + ". Rename it, or pass it over with --exclude");
  }
}

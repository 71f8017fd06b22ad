package dev.annals.cli;

import dev.annals.ReadOptions;
import dev.annals.SpecialMissing;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how a source is read. */
final class ReadFlags {
  @Option(
      names = "--encoding",
      paramLabel = "[FILE=]NAME",
      description =
          "The encoding of all sources, or of one file, such as windows-1252. May be repeated.")
  List<String> encodings = new ArrayList<>();

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description =
          "The delimiter of text files; 'tab' for a tab. Default: found from the first lines.")
  @Nullable String delimiter;

  @Option(
      names = "--quotes",
      negatable = true,
      description = "Whether quotes enclose cells, as by default, or are mere characters.")
  @Nullable Boolean quotes;

  @Option(
      names = "--decimal-mark",
      paramLabel = "CHAR",
      description = "The decimal mark of text files: '.' or ','.")
  @Nullable Character decimalMark;

  @Option(
      names = "--na",
      paramLabel = "TEXT",
      description = "A cell that means missing, in place of NA; '' for none. May be repeated.")
  @Nullable List<String> na;

  @Option(names = "--skip", paramLabel = "N", description = "The number of lines above the header.")
  @Nullable Integer skip;

  @Option(
      names = "--skip-footer",
      paramLabel = "N",
      description = "The number of lines below the table, such as totals and notes.")
  @Nullable Integer skipFooter;

  @Option(
      names = "--col-names",
      paramLabel = "A,B",
      split = ",",
      description =
          "The columns' names, for a file without a header. --skip 1 passes over one that it has.")
  @Nullable List<String> colNames;

  @Option(
      names = "--sheet",
      paramLabel = "NAME|N",
      description =
          "The sheet of a workbook, or the data set of an XPORT file. Default: the first.")
  @Nullable String sheet;

  @Option(
      names = "--layout",
      paramLabel = "[FILE=]LAYOUT",
      description =
          "The layout of all files of fixed width, or of one: a .dct, a DDI .xml, or a .csv of"
              + " name, start and width. May be repeated. Default: the one beside the file.")
  List<String> layouts = new ArrayList<>();

  @Mixin TypingFlags typing = new TypingFlags();

  @Option(
      names = "--special-missing",
      paramLabel = "keep|drop",
      description = "Whether the letters of .A to .Z are kept in <name>_missing. Default: keep.")
  @Nullable SpecialMissing specialMissing;

  @Option(
      names = "--lower-names",
      negatable = true,
      description = "Give the Parquet columns lower-case names.")
  @Nullable Boolean lowerNames;

  @Option(
      names = "--for",
      paramLabel = "FILE:OPTION[=VALUE]",
      description =
          "One of these reading options for one file, sheet or folder, as in"
              + " pay2018.csv:skip-footer=1. May be repeated.")
  List<String> limited = new ArrayList<>();

  ReadOptions options() {
    ReadOptions options = addedTo(ReadOptions.defaults());
    for (Map.Entry<String, ReadFlags> own : LimitedFlags.byFile(limited).entrySet()) {
      options = options.withFile(own.getKey(), own.getValue()::addedTo);
    }
    return options;
  }

  private ReadOptions addedTo(ReadOptions earlier) {
    ReadOptions options = earlier.withTyping(typing.options());
    options = colNames == null ? options : options.withColNames(stripped(colNames));
    options = sheet == null ? options : options.withSheet(sheet);
    for (String encoding : encodings) {
      int split = encoding.lastIndexOf('=');
      Charset charset = charset(encoding.substring(split + 1));
      options =
          split < 0
              ? options.withEncoding(charset)
              : options.withEncoding(encoding.substring(0, split), charset);
    }
    for (String layout : layouts) {
      options = withLayout(options, layout);
    }
    options = delimiter == null ? options : options.withDelimiter(character(delimiter));
    options = quotes == null ? options : options.withQuotes(quotes);
    options = decimalMark == null ? options : options.withDecimalMark(decimalMark);
    options = na == null ? options : options.withNa(na);
    options = skip == null ? options : options.withSkip(skip);
    options = skipFooter == null ? options : options.withSkipFooter(skipFooter);
    options = specialMissing == null ? options : options.withSpecialMissing(specialMissing);
    return lowerNames == null ? options : options.withLowerNames(lowerNames);
  }

  /** {@code --col-names ''} gives no names, which returns to the file's own header. */
  private static List<String> stripped(List<String> names) {
    return names.equals(List.of("")) ? List.of() : names.stream().map(String::strip).toList();
  }

  /**
   * Either side may hold an equals sign, as in year=2020, so the layout is the longest end that is
   * a file.
   */
  private static ReadOptions withLayout(ReadOptions options, String given) {
    int from = 0;
    while (!new File(given.substring(from)).isFile()) {
      int split = given.indexOf('=', from);
      if (split < 0) {
        throw new IllegalArgumentException("--layout: there is no file " + given.substring(from));
      }
      from = split + 1;
    }
    Path layout = Path.of(given.substring(from));
    return from == 0
        ? options.withLayout(layout)
        : options.withLayout(given.substring(0, from - 1), layout);
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name.replaceFirst("(?i)^latin[-_]", "latin"));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--encoding: '"
              + name
              + "' is not a known encoding. Common ones are utf-8, windows-1252, iso-8859-1 and"
              + " utf-16le",
          e);
    }
  }

  private static char character(String delimiter) {
    if (delimiter.equalsIgnoreCase("tab") || delimiter.equals("\\t")) {
      return '\t';
    }
    if (delimiter.length() != 1) {
      throw new IllegalArgumentException("--delimiter takes one character, or 'tab'");
    }
    return delimiter.charAt(0);
  }
}

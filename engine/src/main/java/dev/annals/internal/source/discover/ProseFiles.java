package dev.annals.internal.source.discover;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the notes that come with data from tables with such names, as licence2020.txt may be. */
final class ProseFiles {
  private static final Pattern NAME =
      Pattern.compile(
          "(?:read[-_"
              + " ]?me|licen[cs]e|licencia|licenca|licenza|lizenz|copying|copyright|changelog|leeme|leame|leia[-_"
              + " ]?me|lisez[-_ ]?moi|lies[-_ ]?mich|l(?:\u00e6|ae|a|e)s[-_ ]?m[ie]g"
              + "|leesmij|leggimi)(.*)\\.txt");

  private static final int HEAD_BYTES = 16_384;
  private static final int LINES = 20;

  private ProseFiles() {}

  /**
   * A file called just README or LICENSE is prose. One whose name only begins so is looked into.
   */
  static boolean isProse(SourceLocation file) throws IOException {
    Matcher name = NAME.matcher(PeriodWord.folded(file.name()));
    return name.matches()
        && (name.group(1).isEmpty() || !isTable(new String(file.head(HEAD_BYTES), ISO_8859_1)));
  }

  /** Most lines of a table have the same number of separators, or are one word each. */
  private static boolean isTable(String head) {
    List<String> lines =
        head.replace("\0", "")
            .lines()
            .filter(line -> !line.isBlank())
            .limit(LINES)
            .map(line -> line.replaceAll("\"[^\"]*\"", "x").strip())
            .toList();
    if (lines.size() < 2) {
      return false;
    }
    for (String separator : List.of("\t", ";", "\\|", ",(?! )", " +(?=[-\\d])|  +")) {
      List<Integer> widths = lines.stream().map(line -> line.split(separator, -1).length).toList();
      int width = widths.get(widths.size() / 2);
      long alike = widths.stream().filter(other -> other == width).count();
      if (width > 1 && alike >= 2 && alike * 3 >= lines.size() * 2L) {
        return true;
      }
    }
    return lines.stream().noneMatch(line -> line.contains(" "));
  }
}

package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a file in the one form that DuckDB reads without fail: UTF-8, with one kind of line
 * end and nothing above or between them.
 *
 * @param emptyLines the empty rows that were left out or, in a table of one column, kept as missing
 * @param swallowing the first line of the first row whose quotes may hold other rows, or 0
 * @param spansLines whether any cell holds a line end
 * @param uneven null if all rows have one number of cells
 */
record CleanCopy(
    Path file, long emptyLines, long swallowing, boolean spansLines, @Nullable UnevenRows uneven) {

  /** The lines of the first row and of the first with another number of cells, the longer first. */
  record UnevenRows(long longer, long shorter) {}

  /** Copies the rows, or refuses the file at its first bad line. */
  static CleanCopy write(TextFile source, TextLayout layout, Path target) throws IOException {
    boolean oneColumn = layout.names().size() == 1;
    long empty = 0;
    long held = 0;
    long swallowing = 0;
    boolean spansLines = false;
    long firstLine = 0;
    int firstWidth = 0;
    UnevenRows uneven = null;
    try (RecordSplitter rows = layout.rows(source);
        Writer out = Files.newBufferedWriter(target, UTF_8)) {
      out.write("header\n");
      while (rows.next()) {
        // In a single column an empty line is how a missing value is written, unless nothing
        // follows.
        if (oneColumn ? rows.text().isEmpty() : rows.isEmpty() && rows.flaw() == null) {
          held += oneColumn || rows.width() > 1 ? 1 : 0;
          continue;
        }
        layout.check(rows);
        if (firstWidth == 0) {
          firstLine = rows.line();
          firstWidth = rows.width();
        } else if (uneven == null && rows.width() != firstWidth) {
          uneven =
              rows.width() > firstWidth
                  ? new UnevenRows(rows.line(), firstLine)
                  : new UnevenRows(firstLine, rows.line());
        }
        spansLines |= rows.spansLines();
        if (swallowing == 0
            && rows.spansLines()
            && source.grid() == null
            && layout.looksLikeRows(rows)) {
          swallowing = rows.line();
        }
        for (; oneColumn && held > 0; held--, empty++) {
          out.write("\"\"\n");
        }
        out.append(
                layout.spaced() || !source.quotes()
                    ? IntStream.range(0, rows.width())
                        .mapToObj(i -> layout.cell(rows, i))
                        .collect(joining(String.valueOf(layout.delimiter())))
                    : rows.text())
            .append('\n');
      }
    }
    return new CleanCopy(target, oneColumn ? empty : held, swallowing, spansLines, uneven);
  }
}

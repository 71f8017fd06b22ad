package dev.annals.internal.source.read.text;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.LongRows;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the table is in a text file.
 *
 * @param linesAbove the lines before the header, or before the rows if the user gave the names
 * @param spaced whether a space follows each delimiter, as in {@code a, b, c}
 * @param aligned whether runs of spaces part the cells
 * @param brokenLines whether any of the first cells holds a line end
 * @param warnings what stood there, if it was passed over unasked
 */
record TextLayout(
    char delimiter,
    long linesAbove,
    boolean hasHeader,
    List<String> names,
    boolean spaced,
    boolean aligned,
    boolean brokenLines,
    long charactersPerRow,
    List<UserNotice> warnings) {

  /** Whether the table has a header, and no space after its delimiters. */
  boolean isPlain() {
    return hasHeader && !spaced && !aligned;
  }

  /**
   * Whether to allow for line ends in cells, which costs a pass over the file. Long rows do, as few
   * of them are sampled, and DuckDB would need much memory to take over.
   */
  boolean maySpanLines() {
    return brokenLines || LongRows.are(names.size(), charactersPerRow);
  }

  /** The last line that is not a row. */
  long lastLineAbove() {
    return linesAbove + (hasHeader ? 1 : 0);
  }

  /** The records after the header. The caller closes them. */
  RecordSplitter rows(TextFile file) throws IOException {
    RecordSplitter records = file.records(delimiter);
    try {
      records.skipLines(linesAbove);
      if (hasHeader) {
        records.next();
      }
      return records;
    } catch (IOException | RuntimeException e) {
      records.close();
      throw e;
    }
  }

  /** A cell as written, less the space that belongs to the delimiter before it. */
  String cell(RecordSplitter row, int index) {
    String cell = row.cell(index);
    return spaced && index > 0 && cell.startsWith(" ") ? cell.substring(1) : cell;
  }

  /** Refuses a row that is not one cell for each name. */
  void check(RecordSplitter row) {
    if (row.flaw() != null) {
      throw refusal(row, row.flaw());
    }
    boolean fits =
        row.width() == names.size()
            || (row.width() > names.size()
                && IntStream.range(names.size(), row.width()).allMatch(i -> row.cell(i).isEmpty()));
    if (!fits) {
      throw refusal(
          row,
          "has "
              + Phrases.count(row.width(), "cell")
              + (hasHeader ? ", but the header on line " + (linesAbove + 1) : ", but --col-names")
              + " has "
              + names.size()
              + ". "
              + advice(row));
    }
  }

  private static UnreadableSource refusal(RecordSplitter row, String problem) {
    return new UnreadableSource("line " + Phrases.number(row.line()) + " " + problem);
  }

  private String advice(RecordSplitter row) {
    boolean isFirst = row.line() == lastLineAbove() + 1;
    if (isFirst && !hasHeader) {
      return "Give one name for each column";
    }
    return "The file may be cut short; if its delimiter is not '"
        + (delimiter == '\t' ? "\\t" : delimiter)
        + "' or its header is elsewhere, use --delimiter or --skip. If notes follow the table, use"
        + " --skip-footer"
        + (isFirst && row.width() == names.size() + 1
            ? ". If its rows begin with row names, as R writes them, name all the columns with"
                + " --col-names and --skip "
                + lastLineAbove()
            : "");
  }

  /** Whether each line of a record of several could be a row, were its quotes mere characters. */
  boolean looksLikeRows(RecordSplitter row) {
    return names.size() > 1
        && row.text()
            .toString()
            .lines()
            .filter(line -> !line.isEmpty())
            .allMatch(line -> line.chars().filter(c -> c == delimiter).count() == names.size() - 1);
  }
}

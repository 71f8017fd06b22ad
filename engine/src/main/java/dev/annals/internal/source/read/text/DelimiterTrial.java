package dev.annals.internal.source.read.text;

import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The first records under one delimiter, their commonest width, and how many have it. */
record DelimiterTrial(
    char delimiter, boolean aligned, List<SampledLine> lines, int width, long agreeing) {
  private static final int RECORDS = 100;

  static DelimiterTrial of(TextFile file, char delimiter, long skip) throws IOException {
    List<SampledLine> lines = new ArrayList<>();
    try (RecordSplitter records = file.records(delimiter)) {
      records.skipLines(skip);
      for (long length = 0;
          lines.size() < RECORDS && length < RecordSplitter.MAX_LENGTH && records.next(); ) {
        if (!records.isEmpty()) {
          lines.add(
              new SampledLine(
                  records.line(),
                  records.text().toString(),
                  records.cells(),
                  records.flaw() != null));
          length += records.text().length();
        }
      }
    }
    if (lines.isEmpty()) {
      throw new UnreadableSource(
          skip == 0
              ? "the file is empty but for blank lines or zero bytes, so it is not a text table"
              : "nothing follows the " + Phrases.count(skip, "line") + " to skip");
    }
    Map<Integer, Long> widths =
        lines.stream()
            .filter(line -> !line.flawed() && line.cells().size() > 1)
            .collect(
                groupingBy(line -> line.cells().size(), LinkedHashMap::new, Collectors.counting()));
    return widths.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(
            commonest ->
                new DelimiterTrial(
                    delimiter, file.aligned(), lines, commonest.getKey(), commonest.getValue()))
        .orElse(new DelimiterTrial(delimiter, file.aligned(), lines, 1, 0));
  }

  SampledLine firstLine() {
    return lines.get(0);
  }

  List<SampledLine> linesBelow(int index) {
    return lines.subList(index + 1, lines.size());
  }

  /**
   * Returns the share of the lines that have the width. A count would mislead: a wrong delimiter
   * does not see the quotes, and so finds more lines where cells span several.
   */
  double agreement() {
    return (double) agreeing / lines.size();
  }

  /** In a tie, a delimiter that splits quoted cells loses: it leaves their quotes in the cells. */
  boolean beats(DelimiterTrial other) {
    return agreement() == other.agreement()
        ? cellsWithQuotes() < other.cellsWithQuotes()
        : agreement() > other.agreement();
  }

  private long cellsWithQuotes() {
    return lines.stream()
        .flatMap(line -> line.cells().stream())
        .filter(cell -> cell.contains("\""))
        .count();
  }

  boolean hasBrokenLines() {
    return lines.stream()
        .anyMatch(line -> line.text().indexOf('\n') >= 0 || line.text().indexOf('\r') >= 0);
  }

  long charactersPerRow() {
    return lines.stream().mapToLong(line -> line.text().length()).sum() / lines.size();
  }

  boolean isTable() {
    return width > 1
        && (firstLine().cells().size() == width || (agreeing > 1 && agreeing * 4 > lines.size()));
  }
}

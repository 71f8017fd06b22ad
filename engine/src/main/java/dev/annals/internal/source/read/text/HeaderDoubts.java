package dev.annals.internal.source.read.text;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.source.read.text.SampledLine.column;
import static dev.annals.internal.source.read.text.SampledLine.isValue;
import static dev.annals.internal.source.read.text.SampledLine.isYear;

import dev.annals.internal.base.message.UserNotice;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Warns where the line that was taken for the header, or the delimiter, may be the wrong one. */
final class HeaderDoubts {
  private static final Pattern RUN_OF_SPACES = Pattern.compile("\\S {2,}\\S");

  private HeaderDoubts() {}

  /** Returns at most one warning. {@code spaced} says that a blank follows each delimiter. */
  static Optional<UserNotice> of(SampledLine header, List<SampledLine> rows, boolean spaced) {
    return doubtOfHeader(header, rows).or(() -> doubtOfUnits(header, rows, spaced));
  }

  private static Optional<UserNotice> doubtOfHeader(SampledLine header, List<SampledLine> rows) {
    String its = "its header, line " + header.number() + ", ";
    if (header.cells().stream().allMatch(SampledLine::isNumber) || isLikeTheRows(header, rows)) {
      return Optional.of(
          warning(
              "header-like-data",
              its + "looks like a row of data. If it is one, name the columns with --col-names"));
    }
    if (rows.size() > 1
        && (header.cells().stream().filter(String::isBlank).count() > 1
            || header.filled() < header.cells().size())
        && rows.get(0).cells().stream()
            .noneMatch(cell -> cell.isBlank() || (isValue(cell) && !isYear(cell)))
        && HeaderFinder.headsValues(rows.get(0), rows.subList(1, rows.size()))) {
      String skip = String.valueOf(rows.get(0).number() - 1);
      return Optional.of(
          warning(
                  "doubtful-header",
                  its
                      + "has gaps, and the next line looks like names. If those are the names, use"
                      + " --skip "
                      + skip)
              .withRemedy("--skip", skip));
    }
    return header.cells().size() == 1 ? doubtOfOneColumn(header, rows) : Optional.empty();
  }

  private static Optional<UserNotice> doubtOfUnits(
      SampledLine header, List<SampledLine> rows, boolean spaced) {
    return rows.isEmpty() || !UnitsRow.isOne(rows.stream().map(SampledLine::cells).toList())
        ? Optional.empty()
        : Optional.of(UnitsRow.notice(rows.get(0).number(), header.cells(), spaced));
  }

  private static Optional<UserNotice> doubtOfOneColumn(SampledLine header, List<SampledLine> rows) {
    int words = words(header).size();
    boolean isAligned =
        2 * rows.stream().filter(row -> RUN_OF_SPACES.matcher(row.text()).find()).count()
            > rows.size();
    boolean isSpaced =
        words > 1
            && !rows.isEmpty()
            && rows.stream()
                .map(HeaderDoubts::words)
                .allMatch(
                    row -> row.size() == words && row.stream().anyMatch(SampledLine::isValue));
    String advice =
        "it is read as one column. If spaces part its cells, use --delimiter ' '. If its columns"
            + " have fixed widths, give them with --layout";
    return isSpaced || isAligned
        ? Optional.of(warning("doubtful-delimiter", advice).withRemedy("--delimiter", " "))
        : Optional.empty();
  }

  /** Whether a line has numbers or dates, not only years, and in each column where the rows do. */
  private static boolean isLikeTheRows(SampledLine line, List<SampledLine> rows) {
    List<String> cells = line.cells();
    return cells.stream().anyMatch(cell -> isValue(cell) && !isYear(cell))
        && !rows.isEmpty()
        && IntStream.range(0, cells.size())
            .filter(i -> !cells.get(i).isBlank() && !cells.get(i).equals("NA"))
            .allMatch(i -> isValue(cells.get(i)) == column(rows, i).anyMatch(SampledLine::isValue));
  }

  private static List<String> words(SampledLine line) {
    return List.of(line.text().strip().split(" +"));
  }
}

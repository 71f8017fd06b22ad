package dev.annals.internal.source.read.text;

import static dev.annals.internal.source.read.text.SampledLine.column;
import static dev.annals.internal.source.read.text.SampledLine.isNumber;
import static dev.annals.internal.source.read.text.SampledLine.isValue;
import static dev.annals.internal.source.read.text.SampledLine.isYear;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the header among the first lines of a table, below any title. */
final class HeaderFinder {
  private static final Pattern DIGIT = Pattern.compile("[0-9]");

  private HeaderFinder() {}

  /**
   * Returns the header's index among the lines. Lines are a title only if they do not look like the
   * table and something shows that the next is its header. Otherwise the first line is the header,
   * and rows that do not fit it fail the file.
   */
  static int indexIn(DelimiterTrial trial) {
    List<SampledLine> lines = trial.lines();
    int index = 0;
    while (index + 1 < lines.size() && mayBeTitle(lines.get(index), lines.get(index + 1), trial)) {
      index++;
    }
    if (index == 0 || !trial.isTable() || lines.get(index).cells().size() != trial.width()) {
      return 0;
    }
    SampledLine header = lines.get(index);
    List<SampledLine> rows = trial.linesBelow(index);
    boolean setApart = header.number() > lines.get(index - 1).number() + 1;
    boolean isProse = lines.get(0).isProse() && !header.text().contains(trial.delimiter() + " ");
    boolean beginsWithName = !isNumber(header.cells().get(0));
    return (header.isNames() && headsValues(header, rows))
            || ((setApart || isProse) && (header.isNames() || beginsWithName))
        ? index
        : 0;
  }

  private static boolean mayBeTitle(SampledLine line, SampledLine next, DelimiterTrial trial) {
    String inSentence = trial.delimiter() + " ";
    boolean narrow =
        line.cells().size() < trial.width() && line.filled() <= Math.max(2, trial.width() / 2);
    return line.filled() == 1
        || (line.isProse() && !next.isAlone() && trial.width() > 2 && next.isNames())
        || narrow
        || isDatedTitle(line, next)
        || (line.filled() == 2
            && line.text().contains(inSentence)
            && !next.text().contains(inSentence)
            && next.isNames());
  }

  /** Whether a line has gaps and a date, as a report's heading has, above a full line of names. */
  private static boolean isDatedTitle(SampledLine line, SampledLine next) {
    return line.cells().stream().anyMatch(String::isBlank)
        && !line.cells().get(0).isBlank()
        && !isValue(line.cells().get(0))
        && line.cells().stream().anyMatch(cell -> isValue(cell) && !isNumber(cell))
        && next.cells().stream().noneMatch(cell -> cell.isBlank() || isValue(cell));
  }

  /** Whether some column has digits in most rows, and none in the header or only a year. */
  static boolean headsValues(SampledLine header, List<SampledLine> rows) {
    for (int i = 0; i < header.cells().size(); i++) {
      String name = header.cells().get(i);
      List<String> cells = column(rows, i).filter(cell -> !cell.isBlank()).toList();
      Predicate<String> isData =
          DIGIT.matcher(name).find()
              ? cell -> isNumber(cell) && !isYear(cell)
              : DIGIT.asPredicate();
      if (!name.isBlank() && cells.stream().filter(isData).count() * 2 > cells.size()) {
        return true;
      }
    }
    return false;
  }
}

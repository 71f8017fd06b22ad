package dev.annals.internal.source.read.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One of the first records of a text file, under some delimiter.
 *
 * @param number its first line, from 1
 * @param flawed whether it has a stray quote, or is too long
 */
record SampledLine(long number, String text, List<String> cells, boolean flawed) {
  private static final Pattern NUMBER = Pattern.compile("\\s*-?[0-9][0-9.,]*\\s*");
  private static final Pattern VALUE = Pattern.compile("\\s*-?[0-9][-0-9.,/: T]*");
  private static final Pattern YEAR = Pattern.compile("\\s*(19|20)[0-9]{2}\\s*");

  static boolean isNumber(String cell) {
    return NUMBER.matcher(cell).matches();
  }

  static boolean isYear(String cell) {
    return YEAR.matcher(cell).matches();
  }

  /** Whether a cell looks like a number, a date or a time. */
  static boolean isValue(String cell) {
    return VALUE.matcher(cell).matches();
  }

  /** Returns the cells of one column, from the lines that reach it. */
  static Stream<String> column(List<SampledLine> rows, int index) {
    return rows.stream().filter(row -> index < row.cells.size()).map(row -> row.cells.get(index));
  }

  /** Its width without the empty cells at its end, with which a spreadsheet pads a title. */
  int filled() {
    int filled = cells.size();
    while (filled > 0 && cells.get(filled - 1).isBlank()) {
      filled--;
    }
    return filled;
  }

  /** Whether it could name columns: it holds no number other than a year. */
  boolean isNames() {
    return cells.stream().noneMatch(cell -> isNumber(cell) && !isYear(cell));
  }

  /** Whether it is one cell of several words. */
  boolean isProse() {
    return isAlone() && first().contains(" ");
  }

  /** Whether just one cell holds anything. A sheet's title need not be in its first column. */
  boolean isAlone() {
    return cells.stream().filter(cell -> !cell.isBlank()).count() == 1;
  }

  /** Returns the first cell that holds anything. */
  String first() {
    return cells.stream().map(String::strip).filter(cell -> !cell.isEmpty()).findFirst().orElse("");
  }
}

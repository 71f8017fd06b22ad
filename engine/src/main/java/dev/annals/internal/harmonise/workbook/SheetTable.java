package dev.annals.internal.harmonise.workbook;

import dev.annals.internal.base.message.MistakeList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.poi.ss.util.CellAddress;

/** The table in a sheet. A title may stand above it: the header is the first row with a key. */
final class SheetTable {
  private static final Pattern BLANKS =
      Pattern.compile("^[\\s\\u00a0]++|(?<![\\s\\u00a0])[\\s\\u00a0]++$");

  private final String name;
  private final SortedMap<Integer, Map<Integer, String>> cells;
  private final SortedMap<Integer, String> headers = new TreeMap<>();
  private final int headerRow;

  /** Takes the text of each cell that has any, by row and column from 0. */
  SheetTable(String name, String key, SortedMap<Integer, Map<Integer, String>> cells) {
    this.name = name;
    this.cells = cells;
    Predicate<Integer> hasKey =
        row ->
            cells.getOrDefault(row, Map.of()).values().stream()
                .anyMatch(text -> trim(text).equalsIgnoreCase(key));
    headerRow = cells.keySet().stream().filter(hasKey).findFirst().orElse(-1);
    cells
        .getOrDefault(headerRow, Map.of())
        .forEach((column, text) -> headers.put(column, trim(text)));
  }

  /** Strips blanks, non-breaking ones too. Most cells have none, and skip the pattern. */
  static String trim(String text) {
    return text.isEmpty()
            || (text.charAt(0) > ' '
                && text.charAt(0) < 0x80
                && Character.isLetterOrDigit(text.charAt(text.length() - 1)))
        ? text
        : BLANKS.matcher(text).replaceAll("");
  }

  /** Whether the sheet is empty or has these columns. Adds a mistake for each that it lacks. */
  boolean require(List<String> columns, MistakeList mistakes) {
    List<String> lacking =
        cells.isEmpty()
            ? List.of()
            : columns.stream().filter(column -> column(column) < 0).toList();
    lacking.forEach(column -> mistakes.add("sheet " + name, "it has no column headed " + column));
    return lacking.isEmpty();
  }

  SortedMap<Integer, String> headers() {
    return headers;
  }

  /** The rows below the header that hold anything. */
  Set<Integer> rows() {
    return cells.tailMap(headerRow + 1).keySet();
  }

  /** The index of the column with this header, or -1. */
  int column(String header) {
    return headers.entrySet().stream()
        .filter(one -> one.getValue().equalsIgnoreCase(header))
        .mapToInt(Map.Entry::getKey)
        .findFirst()
        .orElse(-1);
  }

  /** A cell as it is written. */
  String raw(int row, int column) {
    return cells.getOrDefault(row, Map.of()).getOrDefault(column, "");
  }

  /** A cell without the blanks around it. */
  String text(int row, String header) {
    return trim(raw(row, column(header)));
  }

  /** Returns a cell's address, such as {@code colname!B7}. */
  String place(int row, int column) {
    return name + "!" + new CellAddress(row, Math.max(0, column)).formatAsString();
  }

  String place(int row, String header) {
    return place(row, column(header));
  }

  String headerPlace(int column) {
    return place(headerRow, column);
  }
}

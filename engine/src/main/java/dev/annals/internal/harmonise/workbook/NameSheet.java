package dev.annals.internal.harmonise.workbook;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.source.read.ColumnNames;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sheet colname or baseline: a row for each variable, with its column's name in each part. */
final class NameSheet {
  /** A variable, and the columns that its cells name. */
  record Row(int index, String uniname, Set<Choices.Place> columns) {}

  final List<Row> rows = new ArrayList<>();

  /** The part of each column of the sheet that has one. */
  final SortedMap<Integer, Part> parts = new TreeMap<>();

  private final SheetTable sheet;
  private final MistakeList mistakes;
  private final Map<String, Map<String, PartColumn>> columnsByPart = new HashMap<>();
  private final Map<Choices.Place, Integer> rowOfColumn = new HashMap<>();

  NameSheet(SheetTable sheet, List<Part> ofRegister, MistakeList mistakes) {
    this.sheet = sheet;
    this.mistakes = mistakes;
    PartHeaders headers = new PartHeaders(ofRegister);
    for (Map.Entry<Integer, String> header : sheet.headers().entrySet()) {
      if (!isFixed(header.getValue())) {
        headers.match(header.getValue()).ifPresent(part -> parts.put(header.getKey(), part));
      }
    }
    sheet.rows().forEach(index -> rows.add(row(index)));
  }

  static boolean isFixed(String header) {
    return Stream.concat(SheetNames.COLNAME_HEAD.stream(), SheetNames.BASELINE_HEAD.stream())
        .anyMatch(header::equalsIgnoreCase);
  }

  private Row row(int index) {
    Set<Choices.Place> places = new LinkedHashSet<>();
    parts.forEach(
        (column, part) -> {
          for (PartColumn named :
              columns(sheet.raw(index, column), part, () -> sheet.place(index, column))) {
            Choices.Place place = Choices.Place.of(part.year(), named.name());
            int first = rowOfColumn.computeIfAbsent(place, p -> index);
            if (first == index) {
              places.add(place);
            } else {
              mistakes.add(
                  sheet.place(index, column),
                  "the column " + named.name() + " is already in row " + (first + 1),
                  ". A column belongs to one variable");
            }
          }
        });
    return new Row(index, sheet.text(index, SheetNames.UNINAME), places);
  }

  /** A cell lists names with semicolons between, and a name may itself hold one. */
  private List<PartColumn> columns(String cell, Part part, Supplier<String> place) {
    Map<String, PartColumn> byName = columnsByPart.computeIfAbsent(part.id(), id -> index(part));
    List<String> pieces = cell.isEmpty() ? List.of() : List.of(cell.split(";", -1));
    int most = pieces.size() == 1 ? 1 : mostPiecesInAName(part);
    List<PartColumn> found = new ArrayList<>();
    for (int start = 0; start < pieces.size(); ) {
      int end = Math.min(pieces.size(), start + most);
      PartColumn column;
      while ((column = find(byName, String.join(";", pieces.subList(start, end)))) == null
          && end > start + 1) {
        end--;
      }
      String name = SheetTable.trim(pieces.get(start));
      if (column != null) {
        found.add(column);
      } else if (!name.isEmpty() && !name.equals("NA")) {
        mistakes.add(
            place.get(),
            Phrases.some(part.sourceNames()),
            " has no column '",
            value(name),
            "'."
                + NameComparison.nearest(
                    name, part.columns().stream().map(PartColumn::name).toList()));
      }
      start = end;
    }
    return found;
  }

  private static int mostPiecesInAName(Part part) {
    return part.columns().stream().mapToInt(c -> c.name().split(";", -1).length).max().orElse(1);
  }

  private static @Nullable PartColumn find(Map<String, PartColumn> byName, String name) {
    PartColumn exact = byName.get(fold(name));
    return exact != null ? exact : byName.get(fold(SheetTable.trim(name)));
  }

  /** A workbook from elsewhere knows a column by its name in the source: year, not year_in_file. */
  private static Map<String, PartColumn> index(Part part) {
    Map<String, PartColumn> byName = new HashMap<>();
    part.columns().forEach(column -> byName.put(fold(column.name()), column));
    for (PartColumn column : part.columns()) {
      String name = fold(SheetTable.trim(column.name()));
      byName.putIfAbsent(ColumnNames.inFile(name), column);
    }
    return byName;
  }
}

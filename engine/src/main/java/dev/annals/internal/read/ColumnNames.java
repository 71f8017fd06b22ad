package dev.annals.internal.read;

import static dev.annals.internal.sql.Names.fold;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.dictionary.Part;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The names that a source's columns get in the part: their own, unless those are missing, repeated
 * or needed by Annals.
 *
 * @param warnings one for each name that is not the file's
 */
public record ColumnNames(List<String> names, List<String> warnings) {
  private static final List<String> RESERVED = List.of(Part.YEAR, Part.SOURCE_FILE);

  public static ColumnNames of(List<SourceColumn> columns, ReadSettings settings) {
    Set<String> inFile = columns.stream().map(column -> fold(column.name())).collect(toSet());
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (SourceColumn column : columns) {
      String own =
          Boolean.TRUE.equals(settings.lowerNames())
              ? column.name().toLowerCase(Locale.ROOT)
              : column.name();
      String base = base(own, names.size() + 1);
      String name = base;
      for (int n = 2;
          taken.contains(fold(name)) || (!name.equals(own) && inFile.contains(fold(name)));
          n++) {
        name = base + "_" + n;
      }
      taken.add(fold(name));
      names.add(name);
      if (!name.equals(own)) {
        warnings.add(
            "column "
                + names.size()
                + (own.isBlank() ? ", which has no name," : ", " + own + ",")
                + " is kept as "
                + name);
      }
    }
    return new ColumnNames(names, warnings);
  }

  private static String base(String own, int position) {
    if (own.isBlank()) {
      return "column_" + position;
    }
    return RESERVED.stream()
        .filter(own::equalsIgnoreCase)
        .map(name -> name + "_in_file")
        .findAny()
        .orElse(own.replace('\0', '_'));
  }
}

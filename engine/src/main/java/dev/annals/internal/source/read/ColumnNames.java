package dev.annals.internal.source.read;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.dictionary.Part;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names that a source's columns get in the part: their own, unless those are missing, repeated
 * or needed by Annals.
 *
 * @param warnings one for each name that is not the file's
 */
public record ColumnNames(List<String> names, List<String> warnings) {
  private static final List<String> RESERVED = List.of(Part.YEAR, Part.SOURCE_FILE);

  private static final Pattern MOVED_ASIDE =
      Pattern.compile("(?i)column (\\d+), (" + String.join("|", RESERVED) + "), is kept as .*");

  public static ColumnNames of(List<SourceColumn> columns, ReadSettings settings) {
    Set<String> inFile = columns.stream().map(column -> fold(column.name())).collect(toSet());
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (SourceColumn column : columns) {
      String own =
          settings.get(ReadSetting.LOWER_NAMES).orElse(false)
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

  /** Gives back the names that only a part needs for itself. Other warnings stay. */
  public ColumnNames outsideAPart() {
    List<String> own = new ArrayList<>(names);
    List<String> left = new ArrayList<>();
    for (String warning : warnings) {
      Matcher moved = MOVED_ASIDE.matcher(warning);
      if (moved.matches() && own.stream().noneMatch(moved.group(2)::equalsIgnoreCase)) {
        own.set(Integer.parseInt(moved.group(1)) - 1, moved.group(2));
      } else {
        left.add(warning);
      }
    }
    return new ColumnNames(own, left);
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

package dev.annals.internal.source.read;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.sql.dictionary.Part;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names that a source's columns are stored under: their own, unless those are missing, repeated
 * or needed by Annals.
 *
 * @param warnings one for each name that is not the file's
 */
public record ColumnNames(List<String> names, List<UserNotice> warnings) {
  /** The kind of the warnings. */
  public static final String RENAMED = "renamed-column";

  private static final String IN_FILE = "_in_file";
  private static final Pattern SET_ASIDE =
      Pattern.compile("(?i)(" + Part.YEAR + "|" + Part.SOURCE_FILE + ")" + IN_FILE);

  /** Undoes the renaming of a column whose name a part needs: {@code year_in_file} gives year. */
  public static String inFile(String stored) {
    Matcher name = SET_ASIDE.matcher(stored);
    return name.matches() ? name.group(1) : stored;
  }

  /** Whether a user's name means this stored column, by its stored name or that in its file. */
  public static boolean means(String name, String stored) {
    return fold(name).equals(fold(stored)) || fold(name).equals(fold(inFile(stored)));
  }

  /** The names in a part, which needs {@code year} and {@code source_file} for itself. */
  public static ColumnNames of(List<SourceColumn> columns, ReadSettings settings) {
    return of(columns, settings, Set.of(Part.YEAR, Part.SOURCE_FILE));
  }

  /** The names in a file that holds only the source's own columns. */
  public static ColumnNames outsideAPart(List<SourceColumn> columns, ReadSettings settings) {
    return of(columns, settings, Set.of());
  }

  private static ColumnNames of(
      List<SourceColumn> columns, ReadSettings settings, Set<String> reserved) {
    boolean lower = settings.get(ReadSetting.LOWER_NAMES).orElse(false);
    Set<String> inFile = columns.stream().map(column -> fold(column.name())).collect(toSet());
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    List<UserNotice> warnings = new ArrayList<>();
    for (SourceColumn column : columns) {
      String own = lower ? column.name().toLowerCase(Locale.ROOT) : column.name();
      String base = usable(own, names.size() + 1, reserved);
      String name = base;
      for (int n = 2;
          taken.contains(fold(name)) || (!name.equals(own) && inFile.contains(fold(name)));
          n++) {
        name = base + "_" + n;
      }
      taken.add(fold(name));
      names.add(name);
      if (!name.equals(own)) {
        String called = own.isBlank() ? "which has no name" : own;
        warnings.add(
            warning(RENAMED, "column ", names.size(), ", ", called, ", is kept as ", name));
      }
    }
    return new ColumnNames(names, warnings);
  }

  private static String usable(String own, int position, Set<String> reserved) {
    if (own.isBlank()) {
      return "column_" + position;
    }
    String lower = own.toLowerCase(Locale.ROOT);
    return reserved.contains(lower) ? lower + IN_FILE : own.replace('\0', '_');
  }
}

package dev.annals.internal.source.discover;

import static dev.annals.internal.sql.NameComparison.fold;

import java.util.Optional;

/**
 * The sheet of a workbook, or the data set of a transport file, that a source consists of.
 *
 * @param number its place in the file, from 1
 * @param isFirst whether it is the one that is read when none is named
 * @param isSource false for the only sheet of a file, which is then itself the source
 */
public record ChosenSheet(String name, int number, boolean isFirst, boolean isSource) {

  /** Whether a value of {@code --sheet} asks for every sheet. No sheet can be called {@code *}. */
  public static boolean meansAll(String option) {
    return option.equalsIgnoreCase("all") || option.equals("*");
  }

  /** Whether this value of {@code --sheet}, or the lack of one, means this sheet. */
  public boolean isMeantBy(Optional<String> option) {
    return option
        .map(text -> fold(text.strip()).equals(fold(name.strip())) || text.equals("" + number))
        .orElse(isFirst);
  }

  /** Its name as the last element of a path, on any system. */
  String fileName() {
    String safe = name.strip().replaceAll("[/\\\\:*?\"<>|\\p{Cntrl}]", "_");
    return safe.equals(name) && !safe.matches("\\.*") ? safe : safe + " (" + number + ")";
  }
}

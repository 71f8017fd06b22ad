package dev.annals.internal.base.io;

import java.io.File;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Windows forbids in a path. On other systems, these methods change and refuse nothing. */
public final class WindowsPaths {
  public static final boolean IN_USE = File.separatorChar == '\\';

  /** The most characters in a path that DuckDB can open on Windows. Java has no such limit. */
  public static final int LONGEST = 259;

  /** Cygwin, WSL and Samba also move a forbidden character this far, to a private-use one. */
  private static final int STAND_IN_OFFSET = 0xF000;

  private static final Pattern FORBIDDEN =
      Pattern.compile("[\\x00-\\x1F\\\\:*?\"<>|]|[ .](?=/|$)(?<![/.]\\.|^\\.)");
  private static final Pattern STAND_IN = Pattern.compile("[\\uF000-\\uF07F]");

  private WindowsPaths() {}

  /**
   * Returns the path of names that another system or an archive separated by slashes. A character
   * that this system forbids gets a stand-in, which {@link #withSlashes} turns back.
   */
  public static Path fromSlashes(String names) {
    return Path.of(IN_USE ? withStandIns(names) : names);
  }

  /** Returns a path's text as it is on Linux. */
  public static String withSlashes(Path path) {
    return IN_USE ? withoutStandIns(path.toString().replace('\\', '/')) : path.toString();
  }

  public static boolean isTooLong(Path path) {
    return IN_USE && path.toAbsolutePath().toString().length() > LONGEST;
  }

  static String withStandIns(String names) {
    return FORBIDDEN
        .matcher(names)
        .replaceAll(found -> Character.toString(found.group().charAt(0) + STAND_IN_OFFSET));
  }

  static String withoutStandIns(String names) {
    return STAND_IN
        .matcher(names)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    Character.toString(found.group().charAt(0) - STAND_IN_OFFSET)));
  }
}

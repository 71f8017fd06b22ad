package dev.annals.internal.base.io;

import java.util.Locale;
import java.util.regex.Pattern;

/** A register's name is also the name of a folder in the store, on any system. */
public final class RegisterNames {
  private static final Pattern FORBIDDEN = Pattern.compile("[/\\\\:*?\"<>|=\\p{Cntrl}]");
  private static final Pattern LOOSE_ENDS = Pattern.compile("^[-_. ]+|[-_. (]+$");
  private static final Pattern DEVICE =
      Pattern.compile("^(con|prn|aux|nul|com[1-9]|lpt[1-9])(?=$|\\.)");

  private RegisterNames() {}

  public static boolean isValid(String name) {
    return !name.isEmpty() && clean(name).equals(name.toLowerCase(Locale.ROOT));
  }

  /**
   * Makes a folder name of the text: in lower case, without the characters and device names that
   * Windows forbids. The result may be empty.
   */
  public static String clean(String text) {
    String allowed = FORBIDDEN.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("_");
    String name = LOOSE_ENDS.matcher(allowed).replaceAll("").replace(".duckdb", "_duckdb");
    return DEVICE.matcher(name).replaceFirst("$1_");
  }
}

package dev.annals.internal.base.io;

import java.util.Locale;
import java.util.regex.Pattern;

/** A register's name is also the name of a folder in the store, on any system. */
public final class RegisterNames {
  private static final Pattern FORBIDDEN = Pattern.compile("[/\\\\:*?\"<>|=\\p{Cntrl}]");

  private RegisterNames() {}

  public static boolean isValid(String name) {
    return !name.isEmpty() && clean(name).equals(name.toLowerCase(Locale.ROOT));
  }

  /**
   * Makes a folder name of the text: in lower case, without the characters and device names that
   * Windows forbids. The result may be empty.
   */
  public static String clean(String text) {
    String name =
        FORBIDDEN
            .matcher(text.toLowerCase(Locale.ROOT))
            .replaceAll("_")
            .replaceAll("^[-_. ]+|[-_. (]+$", "");
    return name.replace(".duckdb", "_duckdb")
        .replaceFirst("^(con|prn|aux|nul|com[1-9]|lpt[1-9])(?=$|\\.)", "$1_");
  }
}

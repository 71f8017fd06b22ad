package dev.annals.internal.sql.dictionary;

import dev.annals.internal.sql.NameComparison;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares value labels by what they say, and not by how they were typed. */
public final class LabelComparison {
  /** Accents, blanks, every kind of apostrophe, and a closing full stop. */
  private static final Pattern IGNORED =
      Pattern.compile("[\\u0300-\\u036f\\s\\p{Z}\\p{Cf}'`\\u2018\\u2019\\u02bc\\u0092]|\\.\\s*$");

  private static final Pattern DASH = Pattern.compile("\\p{Pd}");

  /** A code before its label, as in "1. Yes" or "[1] Yes". */
  private static final Pattern NUMBERED =
      Pattern.compile("\\s*[\\[(]?(-?\\d+)\\s*[-.:=)\\]]\\s*(\\p{L}.*)", Pattern.DOTALL);

  private LabelComparison() {}

  /** Returns a key that is equal for labels that differ in case, accents, blanks or apostrophes. */
  public static String key(String label) {
    String plain =
        IGNORED.matcher(Normalizer.normalize(label, Normalizer.Form.NFKD)).replaceAll("");
    return NameComparison.fold(DASH.matcher(plain).replaceAll("-"));
  }

  /** Returns the key of a code's label, without the code where the label begins with it. */
  public static String key(String code, String label) {
    Matcher numbered = NUMBERED.matcher(label);
    return key(numbered.matches() && numbered.group(1).equals(code) ? numbered.group(2) : label);
  }
}

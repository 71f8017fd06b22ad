package dev.annals.internal.base.io;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.regex.Pattern;

/** Orders names as people do: {@code bef1999_2} before {@code bef1999_10}. */
public final class NaturalOrder {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final int WIDTH = 20;

  public static final Comparator<String> NAMES =
      comparing(NaturalOrder::padded).thenComparing(Comparator.naturalOrder());

  private NaturalOrder() {}

  private static String padded(String name) {
    return NUMBER
        .matcher(name)
        .replaceAll(
            number -> "0".repeat(Math.max(0, WIDTH - number.group().length())) + number.group());
  }
}

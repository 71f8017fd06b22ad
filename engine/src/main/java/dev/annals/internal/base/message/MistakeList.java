package dev.annals.internal.base.message;

import dev.annals.AnnalsException;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.UniclassParser;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers all that is wrong with an edit, so that the user can mend it in one go. */
public final class MistakeList {
  private final List<String> found = new ArrayList<>();

  public void add(String place, String what) {
    found.add(place + ": " + what);
  }

  /** The class in its usual spelling, or null if it is none. */
  public @Nullable String uniclass(String place, String written) {
    Optional<Uniclass> parsed = UniclassParser.parse(written);
    if (parsed.isEmpty()) {
      add(place, unknownClass(written));
    }
    return parsed.map(Uniclass::text).orElse(null);
  }

  public static String unknownClass(String written) {
    String nearest = NameComparison.nearest(written, UniclassParser.examples());
    return "'"
        + written
        + "' is not a class."
        + (nearest.isEmpty()
            ? " Classes are such as " + String.join(", ", UniclassParser.examples())
            : nearest);
  }

  public YearSet years(String place, String written) {
    Optional<YearSet> years = YearSet.parse(written);
    if (years.isEmpty()) {
      add(place, notYears(written));
    }
    return years.orElse(YearSet.ALL);
  }

  public static String notYears(String written) {
    return "'"
        + written
        + "' is not years. Write them as 2007, 1998-2007, -2007 or 2008-, with commas between"
        + " several";
  }

  public String required(String place, String what, String written) {
    if (written.isEmpty()) {
      add(place, what + " is empty");
    }
    return written;
  }

  public void throwIfAny(String where, String advice) {
    if (!found.isEmpty()) {
      throw new AnnalsException(
          Phrases.count(found.size(), "mistake")
              + " in "
              + where
              + ". "
              + advice
              + ":\n  "
              + String.join("\n  ", found));
    }
  }
}

package dev.annals.internal.base.message;

import static dev.annals.internal.base.message.MarkedText.value;

import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.UniclassParser;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers all that is wrong with an edit, so that the user can mend it in one go. */
public final class MistakeList {
  private static final String NOT_YEARS =
      "' is not years. Write them as 2007, 1998-2007, -2007 or 2008-, with commas between several";

  private final List<MarkedText> found = new ArrayList<>();

  /** Adds a mistake, given in the pieces of {@link MarkedText#of}. */
  public void add(String place, Object... what) {
    found.add(MarkedText.of("\n  ", place, ": ", MarkedText.of(what)));
  }

  /** Returns a class in its usual spelling. Adds a mistake and returns null if it is no class. */
  public @Nullable String uniclass(String place, String written) {
    Optional<Uniclass> parsed = UniclassParser.parse(written);
    if (parsed.isEmpty()) {
      add(place, unknownClass(written));
    }
    return parsed.map(Uniclass::text).orElse(null);
  }

  public static MarkedText unknownClass(String written) {
    String nearest = NameComparison.nearest(written, UniclassParser.examples());
    String examples = " Classes are such as " + String.join(", ", UniclassParser.examples());
    return MarkedText.of(
        "'", value(written), "' is not a class.", nearest.isEmpty() ? examples : nearest);
  }

  /** Returns the years. Adds a mistake and returns all years if the text is not years. */
  public YearSet years(String place, String written) {
    Optional<YearSet> years = YearSet.parse(written);
    if (years.isEmpty()) {
      add(place, "'", value(written), NOT_YEARS);
    }
    return years.orElse(YearSet.ALL);
  }

  public static String notYears(String written) {
    return "'" + written + NOT_YEARS;
  }

  /** Adds the mistake of a name that is no variable. The name may be a cell in the wrong column. */
  public void unknownVariable(String place, String written, Collection<String> uninames) {
    if (written.isBlank()) {
      add(place, "the uniname is empty");
    } else {
      add(
          place,
          "there is no variable '",
          value(written),
          "'.",
          NameComparison.nearest(written, uninames));
    }
  }

  /** Throws "2 mistakes in WHERE. ADVICE:" with a line for each, if there are any. */
  public void throwIfAny(String where, String advice) {
    if (!found.isEmpty()) {
      String heading = Phrases.count(found.size(), "mistake") + " in " + where + ". " + advice;
      throw new NoticeException(
          UserNotice.failure("mistaken-choices", heading, ":", MarkedText.of(found.toArray())));
    }
  }
}

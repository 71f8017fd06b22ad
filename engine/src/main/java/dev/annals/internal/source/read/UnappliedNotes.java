package dev.annals.internal.source.read;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UserNotice;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers what R, pandas or Arrow say of a file's columns and Annals does not apply. */
public final class UnappliedNotes {
  private static final Pattern UTC =
      Pattern.compile("(?i)|(Etc/)?(UTC|UCT|GMT[+-]?0?|Universal|Zulu)|Z|[+-]00:?00");

  private final List<String> zoned = new ArrayList<>();
  private final Set<String> others = new LinkedHashSet<>();

  /** Returns the label of a duration, which is always stored in seconds and says so. */
  public static String durationLabel(@Nullable String label) {
    return label == null || label.isEmpty() ? "Duration in seconds" : label + " (in seconds)";
  }

  /** Notes the time zone in which a column's program shows it. */
  public void zone(String column, String zone) {
    if (!UTC.matcher(zone).matches()) {
      zoned.add(column + " (" + zone + ")");
    }
  }

  /** Notes something such as "the R class yearmon of month". */
  public void add(String what) {
    others.add(what);
  }

  public List<UserNotice> warnings() {
    List<UserNotice> warnings = new ArrayList<>();
    if (!zoned.isEmpty()) {
      warnings.add(
          warning(
              "time-zone",
              "these times are kept in UTC, so their hour and perhaps their day differ from those"
                  + " in the file's time zone: ",
              Phrases.some(zoned)));
    }
    if (!others.isEmpty()) {
      warnings.add(
          warning(
              "metadata-not-applied",
              "the values are kept as they are stored, without ",
              Phrases.some(others)));
    }
    return warnings;
  }
}

package dev.annals.internal.use.export;

import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jspecify.annotations.Nullable;

/**
 * Divides a register into sections of consecutive years, which an export copies one by one.
 *
 * <p>When DuckDB copies a union on several cores, it writes the first branch as it reads it, and
 * holds all the others until the end, in memory or spilled. So a section has one part of any size,
 * and after it only as many as are cheap to hold.
 */
final class YearSections {
  private static final long MOST_HELD_BYTES = 64L << 20;

  private YearSections() {}

  /**
   * Returns the condition of each section in turn, or none if the parts do not lie in the order of
   * their years, as files that Annals did not write may not.
   *
   * @param bytesPerRow about what DuckDB needs to hold a row
   */
  static List<Condition> of(List<Part> parts, long bytesPerRow) {
    if (!haveYearsOfTheirOwn(parts)) {
      return List.of();
    }
    List<List<@Nullable Integer>> sections = new ArrayList<>();
    long held = 0;
    for (Part part : parts) {
      held += part.rows() * bytesPerRow;
      if (sections.isEmpty() || held > MOST_HELD_BYTES) {
        sections.add(new ArrayList<>());
        held = 0;
      }
      sections.get(sections.size() - 1).add(part.year());
    }
    return sections.stream().map(years -> YearFilter.of(YearSet.of(years))).toList();
  }

  private static boolean haveYearsOfTheirOwn(List<Part> parts) {
    return parts.stream().noneMatch(part -> part.file().holdsYear())
        && IntStream.range(1, parts.size())
            .allMatch(
                i -> Part.YEAR_ORDER.compare(parts.get(i - 1).year(), parts.get(i).year()) < 0);
  }
}

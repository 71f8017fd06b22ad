package dev.annals.internal.use.export;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The years that a selection asks for.
 *
 * @param sets a year is wanted if it is in all of these
 */
public record YearFilter(List<YearSet> sets) {
  public static final YearFilter ALL = new YearFilter(List.of());

  public YearFilter and(YearSet years) {
    return new YearFilter(Stream.concat(sets.stream(), Stream.of(years)).toList());
  }

  /** Whether the year is wanted. Null stands for undated rows. */
  boolean contains(@Nullable Integer year) {
    return sets.stream().allMatch(years -> years.contains(year));
  }

  public Condition condition() {
    return DSL.trueCondition().and(DSL.and(sets.stream().map(YearFilter::of).toList()));
  }

  static Condition of(YearSet years) {
    if (years.equals(YearSet.ALL)) {
      return DSL.trueCondition();
    }
    List<Condition> any = new ArrayList<>();
    years.spans().forEach(span -> any.add(between(span.first(), span.last())));
    if (years.contains(null)) {
      any.add(SqlFragments.column(Part.YEAR).isNull());
    }
    return DSL.or(any);
  }

  private static Condition between(int first, int last) {
    return SqlFragments.column(Part.YEAR).between(DSL.inline(first), DSL.inline(last));
  }
}

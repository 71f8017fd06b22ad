package dev.annals.internal.use.report;

import dev.annals.internal.sql.dictionary.YearSet;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Years as the page writes them. */
final class YearNames {
  private static final String NONE = "no year";

  private YearNames() {}

  static String of(@Nullable Integer year) {
    return year == null ? NONE : year.toString();
  }

  /** Such as "1998–2007, 2010". */
  static String of(Collection<@Nullable Integer> years) {
    return YearSet.ALL
        .among(years)
        .map(YearSet::text)
        .orElse("")
        .replace('-', '–')
        .replace(YearSet.UNDATED, NONE);
  }
}

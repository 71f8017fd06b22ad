package dev.annals.internal.harmonise.notices;

import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoredPart;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds the columns whose dates were read with the day first in some sources and not in others. */
public final class DateOrderNotices {
  private static final Set<CellSpelling> DAY_FIRST =
      EnumSet.of(CellSpelling.DAY_FIRST, CellSpelling.DAY_FIRST_TIME);
  private static final Set<CellSpelling> MONTH_FIRST =
      EnumSet.of(CellSpelling.MONTH_FIRST, CellSpelling.MONTH_FIRST_TIME);

  private DateOrderNotices() {}

  /** Returns phrases such as "BORN (day first in a.csv, month first in b.csv)". */
  public static List<String> thatDiffer(List<StoredPart> parts) {
    Map<String, String> monthFirst = firstSources(parts, MONTH_FIRST);
    Map<String, String> dayFirst = firstSources(parts, DAY_FIRST);
    String phrase = "%s (day first in %s, month first in %s)";
    return dayFirst.keySet().stream()
        .filter(monthFirst::containsKey)
        .map(name -> phrase.formatted(name, dayFirst.get(name), monthFirst.get(name)))
        .toList();
  }

  private static Map<String, String> firstSources(
      List<StoredPart> parts, Set<CellSpelling> spellings) {
    Map<String, String> sources = new TreeMap<>();
    for (StoredPart part : parts) {
      for (PartProvenance.SourceEntry share : part.provenance().sources()) {
        share.origin().columns().stream()
            .filter(column -> spellings.contains(column.spelling()))
            .forEach(
                column ->
                    sources.putIfAbsent(NameComparison.fold(column.name()), share.sourceFile()));
      }
    }
    return sources;
  }
}

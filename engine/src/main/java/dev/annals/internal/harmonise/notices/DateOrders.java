package dev.annals.internal.harmonise.notices;

import dev.annals.internal.sql.Names;
import dev.annals.internal.sql.classes.Spelling;
import dev.annals.internal.store.files.Provenance;
import dev.annals.internal.store.files.StoredPart;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Notices a column whose dates were read with the day first in some sources and not in others. */
public final class DateOrders {
  private static final Set<Spelling> DAY_FIRST =
      EnumSet.of(Spelling.DAY_FIRST, Spelling.DAY_FIRST_TIME);
  private static final Set<Spelling> MONTH_FIRST =
      EnumSet.of(Spelling.MONTH_FIRST, Spelling.MONTH_FIRST_TIME);

  private DateOrders() {}

  /** Such as "BORN (day first in a.csv, month first in b.csv)". */
  public static List<String> thatDiffer(List<StoredPart> parts) {
    Map<String, String> monthFirst = firstSources(parts, MONTH_FIRST);
    return firstSources(parts, DAY_FIRST).entrySet().stream()
        .filter(one -> monthFirst.containsKey(one.getKey()))
        .map(
            one ->
                one.getKey()
                    + " (day first in "
                    + one.getValue()
                    + ", month first in "
                    + monthFirst.get(one.getKey())
                    + ")")
        .toList();
  }

  private static Map<String, String> firstSources(List<StoredPart> parts, Set<Spelling> spellings) {
    Map<String, String> sources = new TreeMap<>();
    for (StoredPart part : parts) {
      for (Provenance.Share share : part.provenance().sources()) {
        share.origin().columns().stream()
            .filter(column -> spellings.contains(column.spelling()))
            .forEach(column -> sources.putIfAbsent(Names.fold(column.name()), share.sourceFile()));
      }
    }
    return sources;
  }
}

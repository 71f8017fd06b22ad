package dev.annals.internal.use.profile;

import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that are profiled together: a whole part, or one period of it.
 *
 * @param rows a part with only these rows
 * @param period null for a whole part, and for the rows whose source names no period
 */
record PeriodSlice(Part whole, Part rows, @Nullable String period) {

  static PeriodSlice allOf(Part part) {
    return new PeriodSlice(part, part, null);
  }

  /** The part's periods in order, and then its rows without one. */
  static List<PeriodSlice> of(Part part) {
    if (!part.hasPeriods()) {
      return List.of(allOf(part));
    }
    return part.runs().stream()
        .<@Nullable String>map(Part.Run::period)
        .distinct()
        .sorted(Comparator.<@Nullable String>nullsLast(Comparator.naturalOrder()))
        .map(period -> new PeriodSlice(part, narrowed(part, period), period))
        .toList();
  }

  /** The register's columns with only these rows, and with the invalid cells that they have. */
  List<ProfiledColumn> of(List<ProfiledColumn> columns, DataProbe probe) {
    List<ProfiledColumn> inPart = columns.stream().map(column -> column.in(whole)).toList();
    if (rows.equals(whole)) {
      return inPart;
    }
    Iterator<ColumnConversion> narrowed =
        ColumnConversion.within(
                rows,
                inPart.stream().flatMap(column -> column.conversions().stream()).toList(),
                probe)
            .iterator();
    List<ProfiledColumn> inPeriod = new ArrayList<>();
    for (ProfiledColumn column : inPart) {
      inPeriod.add(
          column.in(
              rows, Stream.generate(narrowed::next).limit(column.conversions().size()).toList()));
    }
    return inPeriod;
  }

  private static Part narrowed(Part part, @Nullable String period) {
    List<Part.Run> runs =
        part.runs().stream().filter(run -> Objects.equals(run.period(), period)).toList();
    return runs.size() == part.runs().size()
        ? part
        : new Part(
            part.year(),
            part.file().only(runs.stream().map(Part.Run::sourceFile).toList()),
            part.id() + "/" + period,
            runs.stream().mapToLong(Part.Run::rows).sum(),
            part.columns(),
            runs);
  }
}

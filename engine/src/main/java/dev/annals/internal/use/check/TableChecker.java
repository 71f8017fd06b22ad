package dev.annals.internal.use.check;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.dictionary.AcceptedFinding;
import dev.annals.internal.use.check.compare.SliceComparer;
import dev.annals.internal.use.check.compare.TimeSlice;
import dev.annals.internal.use.check.compare.ValueFigures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jooq.impl.DSL;

/** Checks one table: takes the figures that are not kept yet, and runs every check on them. */
final class TableChecker {
  private final DuckDbSession session;
  private final CheckedTable table;
  private final Map<CheckedTable.Portion, KeptFigures> kept = new LinkedHashMap<>();

  TableChecker(DuckDbSession session, CheckedTable table, FigureFiles files) {
    this.session = session;
    this.table = table;
    String engine = session.list(DSL.sql("select version()"), row -> row.getString(1)).get(0);
    for (CheckedTable.Portion portion : table.portions()) {
      kept.put(portion, new KeptFigures(files.ofPortion(portion.id()), engine));
    }
  }

  /**
   * Returns the findings, those that the user has accepted among them.
   *
   * @param tables gives the table of a name, for links
   * @param done hears of each portion whose figures are ready
   */
  List<DataFinding> findings(
      Function<String, CheckedTable> tables,
      FailureCounter counter,
      Consumer<CheckedTable.Portion> done) {
    List<TimeSlice> slices = new ArrayList<>();
    for (CheckedTable.Portion portion : kept.keySet()) {
      Integer year = portion.year();
      // Rows without a year, and a lone year without periods, have no neighbours.
      if (year != null && (kept.size() > 1 || portion.periods().size() > 1)) {
        slices.addAll(slices(year, portion.periods(), figures(portion)));
      }
      done.accept(portion);
    }
    List<DataFinding> found =
        new ArrayList<>(new DeclaredChecks(table, kept, counter).findings(tables));
    kept.values().forEach(KeptFigures::save);
    Map<String, ValueFigures.Domain> domains = new LinkedHashMap<>();
    table.compared().forEach(name -> domains.put(name, ColumnOutline.domainOf(table.typeOf(name))));
    new SliceComparer(slices)
        .ofAll(domains)
        .forEach(one -> found.add(DataFinding.of(table.name(), one)));
    List<AcceptedFinding> known = table.choices().all(AcceptedFinding.class);
    return found.stream().map(finding -> finding.among(known)).toList();
  }

  /** Returns a year's slices, from its periods' rows and each variable's figures by period. */
  static List<TimeSlice> slices(
      int year, Map<String, Long> periods, Map<String, Map<String, ValueFigures>> figures) {
    List<TimeSlice> slices = new ArrayList<>();
    periods.forEach(
        (period, rows) -> {
          Map<String, ValueFigures> own = new HashMap<>();
          figures.forEach(
              (name, all) -> own.put(name, all.getOrDefault(period, ValueFigures.NONE)));
          slices.add(new TimeSlice(year, period.isEmpty() ? null : period, rows, own));
        });
    return slices;
  }

  private Map<String, Map<String, ValueFigures>> figures(CheckedTable.Portion portion) {
    KeptFigures own = requireNonNull(kept.get(portion));
    Map<String, String> digests = new LinkedHashMap<>();
    table.compared().stream()
        .filter(portion::has)
        .forEach(name -> digests.put(name, KeptFigures.digest(portion.definition(name))));
    Map<String, Map<String, ValueFigures>> figures = new HashMap<>();
    digests.forEach((name, digest) -> own.column(digest).ifPresent(old -> figures.put(name, old)));
    List<String> lacking = digests.keySet().stream().filter(n -> !figures.containsKey(n)).toList();
    figures.putAll(new FigureScanner(session, table, portion).scan(lacking));
    digests.forEach((name, digest) -> own.keep(digest, requireNonNull(figures.get(name))));
    return figures;
  }
}

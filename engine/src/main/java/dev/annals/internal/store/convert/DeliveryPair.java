package dev.annals.internal.store.convert;

import static dev.annals.internal.sql.SqlFragments.onlyIf;
import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.DeliveryDifference;
import dev.annals.Duplicates;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Two deliveries of one year, which the store holds whole whatever its policy for duplicates. */
public record DeliveryPair(StoreLayout layout, HeldSource.Share earlier, HeldSource.Share later) {
  /** Few enough columns for a join of millions of rows to spill well. */
  private static final int COLUMNS_AT_A_TIME = 12;

  /** Matches their rows by the key, and compares the cells in the common classes. */
  public DeliveryDifference compare(
      DeclaredKeys keys, Function<String, String> uninames, ReadContext context)
      throws IOException {
    SourcePiece before = restore(earlier, context);
    SourcePiece after = restore(later, context);
    try (DuckDbSession session = context.connect(before.weight() + after.weight())) {
      List<SourcePiece> both = List.of(before, after);
      JoinedColumns columns =
          new JoinedColumns(both, new JoinInput(both, null), new ScanningProbe(session, Map.of()));
      KeyedRows keyed =
          new KeyedRows(
              session,
              columns,
              JoinPolicy.of(later.home(), Duplicates.CORRECTIONS, later.part(), keys));
      long matched =
          session.number(
              "select count(*) from {0} join {1} using (digest)",
              keyed.keys(before), keyed.keys(after));
      session.execute("create temporary table changes (digest uhugeint, columns integer[])");
      for (List<Integer> band :
          ColumnBands.of(
              IntStream.range(0, columns.columns().size()).boxed().toList(), COLUMNS_AT_A_TIME)) {
        session.execute(
            "insert into changes select digest, list_filter({0}, lambda c: c is not null) from {1}"
                + " as a join {2} as b using (digest) where {3}",
            SqlFragments.list(
                band.stream().map(index -> onlyIf(differs(index), inline(index))).toList()),
            cells(before, band, columns, keyed),
            cells(after, band, columns, keyed),
            DSL.or(band.stream().map(DeliveryPair::differs).toList()));
      }
      Map<String, Long> byVariable = new LinkedHashMap<>();
      session
          .list(
              DSL.sql(
                  "select c, count(*) from (select unnest(columns) as c from changes) group by c"
                      + " order by 2 desc, c"),
              row -> Map.entry(columns.columns().get(row.getInt(1)).name(), row.getLong(2)))
          .forEach(
              count ->
                  byVariable.merge(uninames.apply(count.getKey()), count.getValue(), Long::sum));
      long changed = session.number("select count(distinct digest) from changes");
      SourceFileValues labels =
          new SourceFileValues(List.of(before.origin().path(), after.origin().path()));
      return new DeliveryDifference(
          later.home().year(),
          labels.of(before.origin().path()),
          labels.of(after.origin().path()),
          after.origin().rows() - matched,
          before.origin().rows() - matched,
          changed,
          matched - changed,
          Collections.unmodifiableMap(byVariable));
    } finally {
      context.discard(before.file());
      context.discard(after.file());
    }
  }

  private static Condition differs(int index) {
    return DSL.condition(
        "{0} is distinct from {1}", DSL.name("a", "c" + index), DSL.name("b", "c" + index));
  }

  private static QueryPart cells(
      SourcePiece piece, List<Integer> band, JoinedColumns columns, KeyedRows keyed) {
    List<Field<?>> values = columns.comparedValues(piece);
    List<QueryPart> select =
        band.stream()
            .<QueryPart>map(
                index -> DSL.sql("{0} as {1}", values.get(index), DSL.name("c" + index)))
            .toList();
    return DSL.sql(
        "(select digest, own.* from (select {0} from {1}) as own positional join {2})",
        DSL.list(select), piece.rows(), keyed.keys(piece));
  }

  private SourcePiece restore(HeldSource.Share share, ReadContext context) throws IOException {
    PartProvenance.SourceEntry entry = share.entry();
    if (entry.setAside() && Files.notExists(layout.setAside(entry.origin().id()))) {
      throw new AnnalsException(
          "the copy of "
              + entry.sourceFile()
              + " under .annals is gone, so it cannot be compared. Build it again");
    }
    EarlierPieces pieces = new EarlierPieces(layout, context);
    pieces.check(share.part(), List.of(entry));
    return pieces.restore(
        share.part(), entry, entry.origin(), entry.sourceFile(), new SummaryBuilder());
  }
}

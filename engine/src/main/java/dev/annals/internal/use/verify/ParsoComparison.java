package dev.annals.internal.use.verify;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.vector.VectorScans;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.store.convert.PartRebuilder;
import dev.annals.internal.store.files.PartProvenance;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Compares every cell that Annals decoded from a SAS file with what parso reads there. */
final class ParsoComparison {
  private static final long SAS_ZERO = LocalDate.of(1960, 1, 1).toEpochDay() * 86_400;

  private ParsoComparison() {}

  /** The columns in which the two differ; nothing if parso cannot read the file. */
  static Optional<List<String>> differing(Path source, PartRebuilder.Read ours, ReadContext context)
      throws IOException {
    List<PartProvenance.Column> columns =
        IntStream.range(0, ours.columns().size())
            .filter(i -> !ours.columns().get(i).holdsLetters())
            .mapToObj(ours.origin().columns()::get)
            .toList();
    List<String> differing = new ArrayList<>();
    for (List<Integer> band : ColumnBands.of(IntStream.range(0, columns.size()).boxed().toList())) {
      try (InputStream in = new BufferedInputStream(Files.newInputStream(source), 1 << 18)) {
        ParsoRows theirs =
            new ParsoRows(in, ours.origin().options().get(ReadSetting.ENCODING).orElse(null));
        List<Long> counts = compare(theirs, ours, columns, band, context);
        // Annals has checked its row count against the file's, so parso is wrong if it differs.
        if (theirs.width() != columns.size() || counts.get(0) != ours.origin().rows()) {
          return Optional.empty();
        }
        IntStream.range(0, band.size())
            .filter(i -> counts.get(i + 1) > 0)
            .forEach(i -> differing.add(columns.get(band.get(i)).name()));
      } catch (RuntimeException unreadable) {
        return Optional.empty();
      }
    }
    return Optional.of(differing);
  }

  /** Counts parso's rows, and then the cells that differ in each of these columns. */
  private static List<Long> compare(
      ParsoRows theirs,
      PartRebuilder.Read ours,
      List<PartProvenance.Column> columns,
      List<Integer> which,
      ReadContext context) {
    List<Field<?>> counts = new ArrayList<>(List.of(expr("count({0})", their(theirs.width()))));
    for (int i : which) {
      PartProvenance.Column column = columns.get(i);
      counts.add(
          expr(
              "count(case when {0} then null else 1 end)",
              agree(
                  DSL.field(DSL.name("ours", column.name())),
                  new StoredType(column.type()),
                  their(i))));
    }
    try (VectorScans.Offer offer = context.scans().offer(theirs);
        DuckDbSession session = context.connectSerially()) {
      return session.list(
          DSL.sql(
              "select unnest({0}) from {1} as ours positional join {2} as theirs",
              SqlFragments.list(counts),
              SqlFragments.parquet(ours.file().toString()),
              offer.slice(0)),
          row -> row.getLong(1));
    }
  }

  private static Field<?> their(int index) {
    return DSL.field(DSL.name("theirs", RowSlice.column(index).getName()));
  }

  /** Parso makes a number whole within 1e-14, a tiny one missing, and a cut character U+FFFD. */
  private static Condition agree(Field<?> our, StoredType type, Field<?> their) {
    Field<?> seconds =
        expr(
            "(epoch_us({0}) / 1e6 - {1} - year({0} - interval 2 month) // 4000 * 86400)",
            StoredType.TIMESTAMP.cast(our), inline(SAS_ZERO));
    Condition same =
        switch (type.family()) {
          case TEXT ->
              condition(
                  "rtrim(coalesce({0}, ''), {2}) = rtrim(coalesce({1}, ''), {2})",
                  our, their, inline("\t\uFFFD "));
          case TIME -> condition("abs(epoch({0}) - {1}) <= 1e-6", our, their);
          case DATE -> condition("{0} = {1} * 86400", seconds, their);
          case TIMESTAMP ->
              condition(
                  "least(abs({0} - {1}), abs({0} - {1} * 86400)) <= 1e-6 + abs({0}) * 1e-15",
                  seconds, their);
          default ->
              condition(
                  "{0} = {1} or ({1} = round({0}) and abs({0} - {1}) < 1e-14) or ({1} is null and"
                      + " {0} <> 0 and abs({0}) < 1e-300)",
                  our, their);
        };
    return same.or("{0} is null and {1} is null", our, their);
  }
}

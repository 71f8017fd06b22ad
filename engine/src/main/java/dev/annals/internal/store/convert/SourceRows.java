package dev.annals.internal.store.convert;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.parquet.ColumnRange;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.plan.NamedSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The rows that some sources of a register have in its parts, such as all the chunks of one year.
 */
final class SourceRows {
  private final List<HeldSource> sources;
  private final List<HeldSource.Share> shares;
  private final Map<String, StoredType> types = new LinkedHashMap<>();
  private final FooterRanges footers;
  private @Nullable Map<String, ColumnRange> ranges;

  SourceRows(List<HeldSource> sources, FooterRanges footers) {
    this.footers = footers;
    this.sources = sources;
    this.shares =
        sources.stream()
            .flatMap(source -> source.shares().stream())
            .filter(share -> share.entry().kept() > 0)
            .toList();
    Set<String> mixed = new HashSet<>();
    for (HeldSource.Share share : shares) {
      Set<String> own =
          share.entry().origin().columns().stream()
              .filter(column -> !column.empty())
              .map(column -> fold(column.name()))
              .collect(toSet());
      for (PartProvenance.Column column : share.part().provenance().columns()) {
        StoredType type = new StoredType(column.type());
        if (own.contains(fold(column.name()))
            && !type.equals(types.computeIfAbsent(fold(column.name()), name -> type))) {
          mixed.add(fold(column.name()));
        }
      }
    }
    mixed.forEach(name -> types.put(name, StoredType.VARCHAR));
    types.values().removeIf(type -> type.family() == StoredType.Family.OTHER);
  }

  List<HeldSource> sources() {
    return sources;
  }

  /** The last of its sources, which stands for all in a message. */
  NamedSource named() {
    HeldSource last = sources.get(sources.size() - 1);
    return NamedSource.of(last.key(), last.origin());
  }

  long count() {
    return shares.stream().mapToLong(share -> share.entry().kept()).sum();
  }

  /** The type of each column that has values, by its folded name. */
  Map<String, StoredType> types() {
    return types;
  }

  /** The columns' ranges by folded name, from the footers alone. */
  Map<String, ColumnRange> ranges() throws IOException {
    if (ranges == null) {
      Map<String, ColumnRange> all = new HashMap<>();
      for (HeldSource.Share share : shares) {
        footers.of(share).forEach((name, range) -> all.merge(fold(name), range, ColumnRange::with));
      }
      ranges = all;
    }
    return ranges;
  }

  /** A query of these columns in these types, under the names {@code c0}, {@code c1} and so on. */
  QueryPart select(Map<String, StoredType> columns) {
    List<QueryPart> queries = new ArrayList<>();
    for (HeldSource.Share share : shares) {
      Map<String, PartColumn> own =
          share.part().provenance().columns().stream()
              .collect(toMap(column -> fold(column.name()), PartProvenance.Column::described));
      List<QueryPart> select = new ArrayList<>();
      columns.forEach(
          (name, type) ->
              select.add(
                  DSL.sql(
                      "{0} as {1}", value(own.get(name), type), DSL.name("c" + select.size()))));
      boolean alone = share.entry().kept() == share.part().provenance().rows();
      queries.add(
          DSL.sql(
              "select {0} from {1} where {2}",
              DSL.list(select),
              SqlFragments.parquet(share.part().file().toString()),
              alone
                  ? DSL.trueCondition()
                  : SqlFragments.column(Part.SOURCE_FILE).eq(inline(share.entry().sourceFile()))));
    }
    return DSL.sql("({0})", SqlFragments.unionAll(queries));
  }

  private static Field<?> value(@Nullable PartColumn column, StoredType type) {
    if (column == null) {
      return type.nothing();
    }
    return column.type().equals(type) ? column.cell().value() : column.cell().as(type.uniclass());
  }
}

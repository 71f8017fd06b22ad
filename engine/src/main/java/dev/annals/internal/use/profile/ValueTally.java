package dev.annals.internal.use.profile;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.stream.Collectors.groupingBy;
import static org.jooq.impl.DSL.inline;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.annals.Profile;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.store.files.LongCells;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A column's valid values, from a count of each.
 *
 * @param low the least of its values on the {@link HistogramScale} of its type, or NaN
 */
record ValueTally(
    long valid,
    long distinct,
    @Nullable String min,
    @Nullable String max,
    double low,
    double high,
    List<Profile.Frequency> commonest) {
  static final ValueTally NONE =
      new ValueTally(0, 0, null, null, Double.NaN, Double.NaN, List.of());
  private static final int COMMONEST = 30;

  /**
   * Values that occur once are kept apart: identifiers are nearly all such, and need no ranking.
   */
  private static final String QUERY =
      """
      select i, valid, kinds, {1}, {2}, coalesce(low, 'nan'), coalesce(high, 'nan'),
        to_json(list_transform(list_concat(repeated, list_transform(single, lambda one: struct_pack(v := one, n := 1)))[:{5}],
          lambda top: [{3}, cast(top.n as varchar)]))
      from (
        select i, sum(n) as valid, count(*) as kinds, min(v) as least, max(v) as most, min({4}) as low, max({4}) as high,
          min_by(struct_pack(v, n), (-n, v), {5}) filter (n > 1) as repeated, min(v, {5}) filter (n = 1) as single
        from {0} where {6}
        group by i)
      """;

  private record Counted(String value, long count) implements Profile.Frequency {}

  /** By uniname, for the columns that have a valid value. */
  static Map<String, ValueTally> of(List<ProfiledColumn> columns, BatchScanner scanner) {
    Map<String, ValueTally> tallies = new HashMap<>();
    boolean areLong =
        !columns.isEmpty() && columns.get(0).parts().stream().anyMatch(LongCells::areIn);
    BiConsumer<List<ProfiledColumn>, Function<ColumnBatch, QueryPart>> count =
        (some, counts) ->
            scanner
                .run(
                    some,
                    ProfiledColumn::values,
                    batch -> query(counts.apply(batch), some.get(0).type()),
                    row -> read(row, new HashMap<>()))
                .forEach((uniname, rows) -> tallies.put(uniname, rows.get(0)));
    columns.stream()
        .collect(groupingBy(ProfiledColumn::type))
        .forEach(
            (type, alike) -> {
              if (areLong && type.equals(StoredType.VARCHAR)) {
                alike.forEach(one -> count.accept(List.of(one), batch -> batch.countsOfLong(type)));
              } else {
                count.accept(alike, batch -> batch.counts(type));
              }
            });
    return tallies;
  }

  /** Takes a table of {@code i}, {@code v} and {@code n}, and gives a row for each {@code i}. */
  static QueryPart query(QueryPart counts, StoredType type) {
    Function<String, Field<?>> text =
        name -> new StoredCell(expr(name), type).as(PlainClass.CHARACTER);
    Field<?> value = expr("v");
    // Most text starts with a visible ASCII character, which is far quicker to see than a trim.
    Condition present =
        type.equals(StoredType.VARCHAR)
            ? DSL.condition(
                "case when v between '!' and '~' then true else {0} end",
                StoredCell.text(value).isPresent())
            : DSL.condition("true");
    return DSL.sql(
        QUERY,
        counts,
        text.apply("\"least\""),
        text.apply("most"),
        text.apply("top.v"),
        HistogramScale.of(type)
            .<Field<?>>map(scale -> scale.position(value))
            .orElse(StoredType.DOUBLE.nothing()),
        inline(COMMONEST),
        present);
  }

  /** Equal texts become one object through {@code shared}, as codes recur in every year. */
  static ValueTally read(ResultSet row, Map<String, String> shared) throws SQLException {
    List<Profile.Frequency> commonest = new ArrayList<>();
    for (JsonElement element : JsonParser.parseString(row.getString(8)).getAsJsonArray()) {
      JsonArray pair = element.getAsJsonArray();
      String value = shared.computeIfAbsent(pair.get(0).getAsString(), text -> text);
      commonest.add(new Counted(value, pair.get(1).getAsLong()));
    }
    return new ValueTally(
        row.getLong(2),
        row.getLong(3),
        row.getString(4),
        row.getString(5),
        row.getDouble(6),
        row.getDouble(7),
        List.copyOf(commonest));
  }
}

package dev.annals.internal.use.profile;

import static org.jooq.impl.DSL.inline;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.annals.Profile;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Lists the texts of invalid cells, commonest first. */
final class InvalidValues {
  private static final String QUERY =
      """
      with counts as materialized (select i, v, y, count(*) as n from {0} group by all),
      tops as (
        select i, unnest(min_by(v, (-n, v), {1})) as v
        from (select i, v, sum(n) as n from counts group by all) group by i)
      select i, v, sum(n) as cells, to_json(list([y, n] order by y nulls last))
      from counts semi join tops using (i, v) group by i, v order by i, cells desc, v
      """;

  /** DuckDB's own bound on the values that {@code min_by} keeps. */
  static final int MOST = 999_999;

  private record Value(String value, long count, List<Profile.YearCount> years)
      implements Profile.InvalidValue {}

  private record InYear(@Nullable Integer year, long count) implements Profile.YearCount {}

  private InvalidValues() {}

  /** By uniname, for the columns that have any. */
  static Map<String, List<Profile.InvalidValue>> of(
      List<ProfiledColumn> columns, int limit, BatchScanner scanner) {
    return scanner.run(
        columns,
        ProfiledColumn::invalidTexts,
        batch -> DSL.sql(QUERY, batch.cells(), inline(limit)),
        InvalidValues::read);
  }

  private static Profile.InvalidValue read(ResultSet row) throws SQLException {
    List<Profile.YearCount> years = new ArrayList<>();
    for (JsonElement element : JsonParser.parseString(row.getString(4)).getAsJsonArray()) {
      JsonArray pair = element.getAsJsonArray();
      years.add(
          new InYear(
              pair.get(0).isJsonNull() ? null : pair.get(0).getAsInt(), pair.get(1).getAsLong()));
    }
    return new Value(row.getString(2), row.getLong(3), List.copyOf(years));
  }
}

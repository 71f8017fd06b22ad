package dev.annals.internal.use.check;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RowRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** A table to check whose years are queries, with a column {@code period} where it has periods. */
record QueryTable(
    String name, Map<String, Uniclass> columns, Choices choices, List<Portion> portions)
    implements CheckedTable {

  static QueryTable of(DuckDbSession session, Map<Integer, String> years, Choices choices) {
    Map<String, Uniclass> columns = new LinkedHashMap<>();
    List<Portion> portions = new ArrayList<>();
    new TreeMap<>(years)
        .forEach(
            (year, query) -> {
              Map<String, Uniclass> own = new LinkedHashMap<>();
              session.list(
                  DSL.raw("describe " + query),
                  row -> own.put(row.getString(1), new StoredType(row.getString(2)).uniclass()));
              String rows =
                  own.remove("period") == null
                      ? "select *, '' as period from (" + query + ")"
                      : query;
              Map<String, Long> periods = new TreeMap<>();
              session.list(
                  DSL.raw("select period, count(*) from (" + rows + ") group by all"),
                  row -> periods.put(row.getString(1), row.getLong(2)));
              columns.putAll(own);
              portions.add(new QueryPortion(year, rows, periods, own.keySet()));
            });
    return new QueryTable("t", columns, choices, portions);
  }

  /** Returns the table with one year's rows replaced by another table's, or with none left out. */
  QueryTable with(int year, List<Portion> replacement) {
    Stream<Portion> others = portions.stream().filter(p -> !Objects.equals(p.year(), year));
    return new QueryTable(
        name, columns, choices, Stream.concat(others, replacement.stream()).toList());
  }

  /** Returns the findings, and keeps the figures in a folder. */
  List<DataFinding> check(DuckDbSession session, Path figures) {
    return new TableChecker(session, this, new FigureFiles(figures))
        .findings(other -> this, new FailureCounter(session, false), done -> {});
  }

  /** Returns where a finding is, such as "2014 AGE scale". */
  static String place(DataFinding finding) {
    return Stream.of(
            finding.period() == null ? finding.year() : finding.period(),
            finding.uniname(),
            finding.check())
        .filter(Objects::nonNull)
        .map(Object::toString)
        .collect(joining(" "));
  }

  @Override
  public List<String> compared() {
    return List.copyOf(columns.keySet());
  }

  @Override
  public Optional<String> faultOf(RowRule rule) {
    return Optional.of("it has no rules");
  }

  private record QueryPortion(Integer year, String id, Map<String, Long> periods, Set<String> names)
      implements Portion {
    @Override
    public long bytes() {
      return 0;
    }

    @Override
    public boolean has(String name) {
      return names.contains(name);
    }

    @Override
    public QueryPart rows(List<String> asked) {
      return DSL.raw(
          IntStream.range(0, asked.size())
              .mapToObj(i -> asked.get(i) + " as c" + i)
              .collect(joining(", ", "select ", ", period from (" + id + ")")));
    }

    @Override
    public String definition(String name) {
      return name;
    }
  }
}

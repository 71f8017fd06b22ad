package dev.annals.internal.sql.views;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.PartFile;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Consecutive parts that a register's view reads in one {@code read_parquet}.
 *
 * <p>DuckDB plans every column of every branch of a union, and starts every branch even under a
 * LIMIT. One scan has one expression for each variable, and opens its files in turn. A row's year
 * comes from its file's name, by which DuckDB still skips the files that a filter rules out.
 */
final class SharedScan {
  /** The cost of planning a branch is counted in variables. This is that of one without any. */
  private static final long BARE_BRANCH = 40;

  private static final int RECODES_PER_VARIABLE = 20;

  /** A union that costs less is planned in about a tenth of a second, and is left as it is. */
  private static final int CHEAP_UNION = 2_000;

  /** Casting this many cells back from a wider type takes as long as planning one variable. */
  private static final int ROWS_PER_VARIABLE = 1_000;

  private static final String FILENAME = "filename";
  private static final Pattern YEAR_IN_PATH = Pattern.compile("=([0-9]+).part-0[.]parquet$");

  private final List<Part> parts = new ArrayList<>();
  private final List<Set<String>> filledColumns = new ArrayList<>();
  private final UnitedColumns columns = new UnitedColumns();

  private SharedScan() {}

  /** Divides the parts into scans, in order. A part that shares none has one to itself. */
  static List<SharedScan> of(RegisterDictionary dictionary) {
    long branch =
        BARE_BRANCH
            + dictionary.variables().size()
            + dictionary.choices().all(Recode.class).size() / RECODES_PER_VARIABLE;
    // Only a folder that another tool wrote has several files of a year, which share one view.
    long years = dictionary.parts().stream().map(Part::year).distinct().count();
    boolean pays = years == dictionary.parts().size() && branch * years >= CHEAP_UNION;
    Map<PartFile, List<ColumnConversion>> conversions =
        dictionary.conversions().stream().collect(groupingBy(c -> c.occurrence().part().file()));
    List<SharedScan> scans = new ArrayList<>();
    SharedScan open = null;
    for (Part part : dictionary.parts()) {
      List<ColumnConversion> own = conversions.getOrDefault(part.file(), List.of());
      boolean isLong = part.rows() > branch * ROWS_PER_VARIABLE;
      boolean canShare = pays && canShare(part);
      if (open == null || !canShare || !open.add(part, own, isLong)) {
        open = new SharedScan();
        open.add(part, own, isLong);
        scans.add(open);
      }
      open = canShare ? open : null;
    }
    return scans;
  }

  List<Part> parts() {
    return parts;
  }

  /** Returns the rows of all its parts, as the union of their own views would give them. */
  QueryPart select(RegisterDictionary dictionary, PartSelects selects) {
    List<Field<?>> values = new ArrayList<>();
    for (Variable variable : dictionary.variables()) {
      values.add(value(variable, selects).as(DSL.name(variable.uniname())));
    }
    values.add(SqlFragments.column(Part.YEAR));
    if (dictionary.hasPeriods()) {
      values.add(byYear(spelled(parts, PartSelects::period)).as(DSL.name(Part.PERIOD)));
    }
    values.add(SqlFragments.column(Part.SOURCE_FILE));
    return DSL.sql(
        "select {0} from (select *, cast(regexp_extract(filename, {1}, 1) as integer) as {2} from"
            + " read_parquet([{3}], union_by_name = true, hive_partitioning = false, filename ="
            + " true)) where {4}",
        SqlFragments.selectList(values),
        DSL.inline(YEAR_IN_PATH.pattern()),
        DSL.name(Part.YEAR),
        DSL.list(parts.stream().map(part -> SqlFragments.exactPath(part.file().path())).toList()),
        TypeGuards.ofScan(parts, columns.all()));
  }

  private static boolean canShare(Part part) {
    Matcher year = YEAR_IN_PATH.matcher(part.file().path());
    return part.file().equals(PartFile.ofStore(part.file().path()))
        && !part.runs().isEmpty()
        && year.find()
        && year.group(1).equals(String.valueOf(part.year()))
        && part.columns().stream()
            .map(column -> UnitedColumns.key(column.name()))
            .noneMatch(name -> name.equals(FILENAME) || name.equals(Part.YEAR));
  }

  private boolean add(Part part, List<ColumnConversion> conversions, boolean isLong) {
    if (!columns.add(part.columns(), conversions, isLong)) {
      return false;
    }
    Set<String> filled = new HashSet<>();
    for (PartColumn column : part.columns()) {
      if (!column.empty()) {
        filled.add(UnitedColumns.key(column.name()));
      }
    }
    parts.add(part);
    filledColumns.add(filled);
    return true;
  }

  private Field<?> value(Variable variable, PartSelects selects) {
    List<Part> having =
        parts.stream().filter(p -> !selects.columns(p, variable).isEmpty()).toList();
    if (having.isEmpty()) {
      return selects.value(parts.get(0), variable);
    }
    Map<String, List<Integer>> years =
        spelled(having, part -> selects.value(part, variable, columns::reading));
    return years.size() == 1 && isNullElsewhere(variable, selects, having.get(0))
        ? DSL.field("{0}", DSL.raw(years.keySet().iterator().next()))
        : byYear(years);
  }

  /**
   * Whether the columns that make the variable in one part hold nothing in the parts that lack it.
   */
  private boolean isNullElsewhere(Variable variable, PartSelects selects, Part having) {
    for (ColumnConversion conversion : selects.columns(having, variable)) {
      String name = UnitedColumns.key(conversion.occurrence().column().name());
      for (int i = 0; i < parts.size(); i++) {
        if (selects.columns(parts.get(i), variable).isEmpty()
            && filledColumns.get(i).contains(name)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns each distinct SQL of a value, with the years that have it. */
  private static Map<String, List<Integer>> spelled(
      List<Part> parts, Function<Part, Field<?>> value) {
    Map<String, List<Integer>> years = new LinkedHashMap<>();
    for (Part part : parts) {
      years
          .computeIfAbsent(SqlFragments.render(value.apply(part)), sql -> new ArrayList<>())
          .add(requireNonNull(part.year()));
    }
    return years;
  }

  private static Field<?> byYear(Map<String, List<Integer>> years) {
    List<QueryPart> whens = new ArrayList<>();
    years.forEach((sql, some) -> whens.add(DSL.sql("when {0} then {1}", isIn(some), DSL.raw(sql))));
    return expr("case {0} end", SqlFragments.sequence(whens));
  }

  /** DuckDB turns a long IN into a join, and a long OR is slow to plan. */
  private static QueryPart isIn(List<Integer> years) {
    List<YearSet.Span> spans = YearSet.of(years).spans();
    Field<?> year = SqlFragments.column(Part.YEAR);
    return spans.size() == 1
        ? DSL.sql(
            "{0} between {1} and {2}",
            year, DSL.inline(spans.get(0).first()), DSL.inline(spans.get(0).last()))
        : DSL.sql(
            "contains({0}, ' ' || cast({1} as varchar) || ' ')",
            DSL.inline(years.stream().map(Object::toString).collect(joining(" ", " ", " "))), year);
  }
}

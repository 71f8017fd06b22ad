package dev.annals.internal.sql.views;

import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * The rows that have an invalid cell in some variables: the register's own columns, each row's
 * place in its source, and those cells as they were written. Only parts that have any are read.
 */
public final class InvalidRows {
  private final RegisterDictionary dictionary;
  private final Map<String, Map<String, List<ColumnConversion>>> byPartAndUniname;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, String> writtenByUniname = new LinkedHashMap<>();
  private final Set<String> own = new HashSet<>(List.of(Part.YEAR, Part.SOURCE_FILE));
  private final String row;
  private final String invalid;

  public InvalidRows(RegisterDictionary dictionary, List<String> uninames) {
    this.dictionary = dictionary;
    this.byPartAndUniname =
        dictionary.conversions().stream()
            .collect(
                Collectors.groupingBy(
                    c -> c.occurrence().part().id(),
                    Collectors.groupingBy(c -> c.variable().uniname())));
    dictionary.variables().forEach(variable -> own.add(variable.uniname()));
    if (dictionary.hasPeriods()) {
      own.add(Part.PERIOD);
    }
    own.forEach(name -> taken.add(NameComparison.fold(name)));

    row = unused("row");
    invalid = unused("invalid");
    Set<String> faulty =
        dictionary.conversions().stream()
            .filter(c -> c.invalidCells() > 0)
            .map(c -> c.variable().uniname())
            .collect(Collectors.toSet());
    uninames.stream()
        .filter(faulty::contains)
        .forEach(name -> writtenByUniname.put(name, unused(name + " as written")));
  }

  /** The columns that say where a row is, and last the one that names its invalid cells. */
  public List<String> place() {
    return List.of(Part.YEAR, Part.SOURCE_FILE, row, invalid);
  }

  /** Whether the rows have this column of the register. They have no derived ones. */
  public boolean has(String column) {
    return own.contains(column);
  }

  /** The variable's cell as it was written where it is invalid, if it is anywhere. */
  public Optional<Field<?>> asWritten(String uniname) {
    return Optional.ofNullable(writtenByUniname.get(uniname)).map(SqlFragments::column);
  }

  public QueryPart select() {
    List<Part> faulty =
        dictionary.parts().stream()
            .filter(
                part ->
                    writtenByUniname.keySet().stream()
                        .anyMatch(name -> !misfits(part, name).isEmpty()))
            .toList();
    List<Part> read = faulty.isEmpty() ? dictionary.parts().subList(0, 1) : faulty;
    return DSL.sql(
        "select * from ({0}) where {1} <> ''",
        SqlFragments.unionAll(read.stream().map(this::ofPart).toList()),
        SqlFragments.column(invalid));
  }

  private QueryPart ofPart(Part part) {
    List<Field<?>> columns = new ArrayList<>();
    for (Variable variable : dictionary.variables()) {
      List<Field<?>> values = new ArrayList<>();
      conversions(part, variable.uniname()).forEach(conversion -> values.add(conversion.value()));
      values.add(variable.uniclass().type().nothing());
      columns.add(
          SqlFragments.expr("coalesce({0})", DSL.list(values)).as(DSL.name(variable.uniname())));
    }
    columns.add(PartSelects.year(part).as(DSL.name(Part.YEAR)));
    if (dictionary.hasPeriods()) {
      columns.add(PartSelects.period(part).as(DSL.name(Part.PERIOD)));
    }
    columns.add(part.file().sourceFile().as(DSL.name(Part.SOURCE_FILE)));
    columns.add(InvalidCells.rowInSource(part).as(DSL.name(row)));

    List<Field<?>> names = new ArrayList<>(List.of(StoredType.VARCHAR.nothing()));
    writtenByUniname.forEach(
        (uniname, column) -> {
          Condition isInvalid =
              DSL.falseCondition()
                  .or(
                      DSL.or(
                          misfits(part, uniname).stream()
                              .map(ColumnConversion::isInvalid)
                              .toList()));
          names.add(SqlFragments.onlyIf(isInvalid, DSL.inline(uniname)));
          columns.add(SqlFragments.onlyIf(isInvalid, written(part, uniname)).as(DSL.name(column)));
        });
    columns.add(SqlFragments.expr("concat_ws(', ', {0})", DSL.list(names)).as(DSL.name(invalid)));
    return DSL.select(columns)
        .from(part.hidesRowNumber() ? part.file().rows() : part.file().numberedRows());
  }

  /** Merged columns that both have a value give both. */
  private Field<?> written(Part part, String uniname) {
    List<Field<?>> texts = new ArrayList<>(List.of(StoredType.VARCHAR.nothing()));
    for (ColumnConversion conversion : conversions(part, uniname)) {
      StoredCell cell = conversion.occurrence().column().cell();
      texts.add(SqlFragments.onlyIf(cell.isPresent(), cell.as(PlainClass.CHARACTER)));
    }
    return SqlFragments.expr("concat_ws('; ', {0})", DSL.list(texts));
  }

  private List<ColumnConversion> conversions(Part part, String uniname) {
    return byPartAndUniname.getOrDefault(part.id(), Map.of()).getOrDefault(uniname, List.of());
  }

  private List<ColumnConversion> misfits(Part part, String uniname) {
    return conversions(part, uniname).stream().filter(c -> c.invalidCells() > 0).toList();
  }

  private String unused(String wanted) {
    String name = wanted;
    while (!taken.add(NameComparison.fold(name))) {
      name += "_";
    }
    return name;
  }
}

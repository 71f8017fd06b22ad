package dev.annals.internal.sql.views;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.stream.Collectors.groupingBy;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Each part in the register's names and classes, with a typed NULL for what it lacks. */
final class PartSelects {
  private record Place(String partId, String uniname) {}

  private final RegisterDictionary dictionary;
  private final Map<Place, List<ColumnConversion>> conversions;

  /** By uniname, the factors whose type has a name in the database. */
  private final Map<String, StoredType> namedTypes;

  PartSelects(RegisterDictionary dictionary) {
    this(dictionary, Map.of());
  }

  PartSelects(RegisterDictionary dictionary, Map<String, StoredType> namedTypes) {
    this.dictionary = dictionary;
    this.namedTypes = namedTypes;
    this.conversions =
        dictionary.conversions().stream()
            .collect(
                groupingBy(c -> new Place(c.occurrence().part().id(), c.variable().uniname())));
  }

  QueryPart of(Part part, List<Variable> variables) {
    List<Field<?>> columns = new ArrayList<>();
    for (Variable variable : variables) {
      columns.add(value(part, variable).as(DSL.name(variable.uniname())));
    }
    columns.add(year(part).as(DSL.name(Part.YEAR)));
    if (dictionary.hasPeriods()) {
      columns.add(period(part).as(DSL.name(Part.PERIOD)));
    }
    columns.add(part.file().sourceFile().as(DSL.name(Part.SOURCE_FILE)));
    return DSL.select(columns).from(part.file().rows()).where(TypeGuards.ofPart(part));
  }

  /** The part's year as a constant, so that a filter on it skips the other parts unread. */
  static Field<?> year(Part part) {
    return PlainClass.INT32
        .type()
        .cast(part.file().holdsYear() ? SqlFragments.column(Part.YEAR) : inline(part.year()));
  }

  static Field<?> period(Part part) {
    return StoredType.VARCHAR.cast(bySource(part, run -> inline(run.period())));
  }

  /** A value that depends on the row's source. */
  static Field<?> bySource(Part part, Function<Part.Run, Field<?>> value) {
    if (part.runs().size() <= 1) {
      return part.runs().isEmpty() ? expr("null") : value.apply(part.runs().get(0));
    }
    List<QueryPart> whens = new ArrayList<>();
    for (Part.Run run : part.runs()) {
      whens.add(DSL.sql("when {0} then {1}", inline(run.sourceFile()), value.apply(run)));
    }
    return expr(
        "case {0} {1} end", SqlFragments.column(Part.SOURCE_FILE), SqlFragments.sequence(whens));
  }

  /** Returns the part's columns that hold values of the variable. */
  List<ColumnConversion> columns(Part part, Variable variable) {
    return conversions.getOrDefault(new Place(part.id(), variable.uniname()), List.of());
  }

  /** Of merged columns, the first that has a value. */
  Field<?> value(Part part, Variable variable) {
    return value(part, variable, UnaryOperator.identity());
  }

  /** Returns the same value from a query that has the part's columns in another form. */
  Field<?> value(Part part, Variable variable, UnaryOperator<ColumnConversion> reading) {
    List<ColumnConversion> columns = columns(part, variable).stream().map(reading).toList();
    if (columns.isEmpty()) {
      return namedTypes.getOrDefault(variable.uniname(), variable.uniclass().type()).nothing();
    }
    if (columns.size() == 1) {
      return value(columns.get(0));
    }
    return expr(
        "case {0} end",
        SqlFragments.sequence(
            columns.stream()
                .map(c -> DSL.sql("when {0} then {1}", c.occurrence().cell().isPresent(), value(c)))
                .toList()));
  }

  private Field<?> value(ColumnConversion conversion) {
    StoredType named = namedTypes.get(conversion.variable().uniname());
    return named == null
        ? conversion.value()
        : named.cast(conversion.occurrence().cell().as(PlainClass.CHARACTER));
  }
}

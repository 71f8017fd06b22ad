package dev.annals.internal.sql.views;

import static dev.annals.internal.sql.Sql.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Occurrence;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Each part in the register's names and classes, with a typed NULL for what it lacks. */
final class PartSelects {
  private record Place(String file, String uniname) {}

  private final Dictionary dictionary;
  private final Map<Place, List<Field<?>>> converted = new HashMap<>();

  PartSelects(Dictionary dictionary) {
    this.dictionary = dictionary;
    for (Variable variable : dictionary.variables()) {
      for (Occurrence occurrence : variable.occurrences()) {
        if (!occurrence.column().empty()) {
          converted
              .computeIfAbsent(
                  new Place(occurrence.part().file().path(), variable.uniname()),
                  place -> new ArrayList<>())
              .add(occurrence.cell().as(variable.uniclass()));
        }
      }
    }
  }

  QueryPart of(Part part) {
    List<Field<?>> columns = new ArrayList<>();
    for (Variable variable : dictionary.variables()) {
      columns.add(value(part, variable).as(DSL.name(variable.uniname())));
    }
    columns.add(year(part).as(DSL.name(Part.YEAR)));
    if (dictionary.hasPeriods()) {
      columns.add(
          StoredType.VARCHAR
              .cast(bySource(part, run -> inline(run.period())))
              .as(DSL.name(Part.PERIOD)));
    }
    columns.add(part.file().sourceFile().as(DSL.name(Part.SOURCE_FILE)));
    return DSL.select(columns).from(part.file().rows());
  }

  /** A constant, so that a filter on it skips the other parts without opening them. */
  static Field<?> year(Part part) {
    return Plain.INT32
        .type()
        .cast(part.file().holdsYear() ? Sql.column(Part.YEAR) : inline(part.year()));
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
    return expr("case {0} {1} end", Sql.column(Part.SOURCE_FILE), Sql.sequence(whens));
  }

  private Field<?> value(Part part, Variable variable) {
    List<Field<?>> values = converted.get(new Place(part.file().path(), variable.uniname()));
    if (values == null) {
      return variable.uniclass().type().nothing();
    }
    return values.size() == 1 ? values.get(0) : expr("coalesce({0})", DSL.list(values));
  }
}

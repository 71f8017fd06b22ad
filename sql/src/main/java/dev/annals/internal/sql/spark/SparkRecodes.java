package dev.annals.internal.sql.spark;

import static java.util.Objects.requireNonNullElse;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.dictionary.RecodedColumn;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a column's recodes in Spark's SQL. DuckDB works out their constants. */
final class SparkRecodes {
  private final ExpressionSandbox sandbox;
  private final Map<List<Object>, String> constants = new HashMap<>();

  SparkRecodes(ExpressionSandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** Returns a column's cell after any recodes. */
  SparkCell cell(VariableOccurrence occurrence) {
    SparkCell stored = SparkCell.stored(occurrence.column().name(), occurrence.column().type());
    RecodedColumn recoded = occurrence.recoded();
    if (recoded == null) {
      return stored;
    }
    // The parts of the template: the cell as it stays, and in each form in which it is compared.
    List<String> forms = new ArrayList<>(List.of(stored.as(recoded.as())));
    StringBuilder template = new StringBuilder("case");
    for (RecodedColumn.Case one : recoded.cases()) {
      String form = one.compared() == null ? stored.trimmed() : stored.as(one.compared());
      if (!forms.contains(form)) {
        forms.add(form);
      }
      template.append(" when " + matches("@" + forms.indexOf(form), one));
      template.append(
          " then " + (one.recode().isVoid() ? "@0" : constant(one.recode().to(), recoded.as())));
    }
    String mapped = SparkSql.fill(template + " else @0 end", forms.toArray(String[]::new));
    return new SparkCell(
        new SparkCell(mapped, recoded.as().type()).as(recoded.then()), recoded.then().type());
  }

  private String matches(String cell, RecodedColumn.Case one) {
    Uniclass compared = requireNonNullElse(one.compared(), PlainClass.CHARACTER);
    Function<@Nullable String, String> end = text -> text == null ? cell : constant(text, compared);
    String low = end.apply(one.range().low());
    return one.isOneValue()
        ? cell + " = " + low
        : cell + " >= " + low + " and " + cell + " <= " + end.apply(one.range().high());
  }

  private String constant(@Nullable String text, Uniclass as) {
    if (text == null) {
      return SparkSql.nothing(as.type());
    }
    if (as == PlainClass.CHARACTER) {
      return SparkSql.literal(text);
    }
    return constants.computeIfAbsent(
        List.of(text, as),
        key -> SparkSql.constant(sandbox.text(StoredCell.text(inline(text)).as(as)), as.type()));
  }
}

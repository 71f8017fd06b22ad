package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * What the recodes do to one column, from which DuckDB's SQL and Spark's are both made.
 *
 * @param cases the recodes, of which the first that matches a cell applies
 * @param as the class in which the recodes give their values, and the other cells are kept
 * @param then the class to which the recoded column is then converted, which may be the same
 */
public record RecodedColumn(List<Case> cases, Uniclass as, Uniclass then) {
  /**
   * The cells that a recode is for.
   *
   * @param compared the class in which a cell must lie in the range; null to compare trimmed text
   */
  public record Case(Recode recode, @Nullable Uniclass compared, Recode.Range range) {
    static Case equal(Recode recode, @Nullable Uniclass compared) {
      return new Case(recode, compared, new Recode.Range(recode.from(), recode.from()));
    }

    public boolean isOneValue() {
      return range.low() != null && range.low().equals(range.high());
    }
  }

  /** The stored cell after the recodes, in DuckDB's SQL. */
  StoredCell apply(StoredCell stored) {
    List<QueryPart> whens = new ArrayList<>();
    for (Case one : cases) {
      whens.add(DSL.sql("when {0} then {1}", matches(stored, one), value(stored, one.recode())));
    }
    StoredCell mapped =
        new StoredCell(
            expr("case {0} else {1} end", SqlFragments.sequence(whens), stored.as(as)), as.type());
    return new StoredCell(mapped.as(then), then.type());
  }

  private Field<?> value(StoredCell stored, Recode recode) {
    String to = recode.to();
    if (to == null) {
      return as.type().nothing();
    }
    return recode.isVoid() ? stored.as(as) : StoredCell.text(inline(to)).as(as);
  }

  private static Condition matches(StoredCell stored, Case one) {
    Uniclass compared = one.compared();
    if (compared == null) {
      return condition("trim({0}) = {1}", stored.value(), inline(one.recode().from()));
    }
    Field<?> value = stored.as(compared);
    Function<@Nullable String, Field<?>> end =
        text -> text == null ? value : StoredCell.text(inline(text)).as(compared);
    return one.isOneValue()
        ? condition("{0} = {1}", value, end.apply(one.range().low()))
        : condition(
            "{0} between {1} and {2}",
            value, end.apply(one.range().low()), end.apply(one.range().high()));
  }
}

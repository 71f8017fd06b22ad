package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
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
  private static final Pattern SMALL = Pattern.compile("0|-?[1-9][0-9]{0,14}");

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

  /** Returns the index of the case that applies to a stored cell, or NULL if none does. */
  Field<?> indexOfCase(StoredCell stored) {
    List<QueryPart> whens = new ArrayList<>();
    for (Case one : cases) {
      whens.add(DSL.sql("when {0} then {1}", matches(stored, one), inline(whens.size())));
    }
    return expr("case {0} end", SqlFragments.sequence(whens));
  }

  /** A small whole number needs none of the rules of conversion, which are slow to plan. */
  private static Field<?> constant(String text, Uniclass as) {
    boolean isPlain =
        (as == PlainClass.INTEGER || as == PlainClass.NUMERIC) && SMALL.matcher(text).matches();
    return isPlain
        ? as.type().cast(inline(Long.parseLong(text)))
        : StoredCell.text(inline(text)).as(as);
  }

  private Field<?> value(StoredCell stored, Recode recode) {
    String to = recode.to();
    if (to == null) {
      return as.type().nothing();
    }
    return recode.isVoid() ? stored.as(as) : constant(to, as);
  }

  private static Condition matches(StoredCell stored, Case one) {
    Uniclass compared = one.compared();
    if (compared == null) {
      return condition("trim({0}) = {1}", stored.value(), inline(one.recode().from()));
    }
    Field<?> value = stored.as(compared);
    Function<@Nullable String, Field<?>> end =
        text -> text == null ? value : constant(text, compared);
    return one.isOneValue()
        ? condition("{0} = {1}", value, end.apply(one.range().low()))
        : condition(
            "{0} between {1} and {2}",
            value, end.apply(one.range().low()), end.apply(one.range().high()));
  }
}

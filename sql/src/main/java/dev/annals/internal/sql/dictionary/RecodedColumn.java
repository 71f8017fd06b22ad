package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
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

  /** Recoded text gets one of these classes only where all of it was seen to be spelled so. */
  private static final Map<Uniclass, CellSpelling> CAST_SPELLINGS =
      Map.of(
          PlainClass.INTEGER, CellSpelling.INTEGER,
          PlainClass.NUMERIC, CellSpelling.DECIMAL_POINT,
          PlainClass.DATE, CellSpelling.ISO_DATE);

  private enum Outcome {
    NEW_VALUE,
    MISSING,
    UNCHANGED;

    static Outcome of(Recode recode) {
      return recode.to() == null ? MISSING : recode.isVoid() ? UNCHANGED : NEW_VALUE;
    }
  }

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
    List<RecodeBatch> batches = RecodeBatch.of(cases);
    List<QueryPart> whens = new ArrayList<>();
    for (RecodeBatch batch : batches) {
      whens.addAll(lookedUp(stored, batch));
      for (int index : batch.tested()) {
        Case one = cases.get(index);
        whens.add(when(matches(stored, one), value(stored, one.recode())));
      }
    }
    Field<?> mapped = expr("case {0} else {1} end", SqlFragments.sequence(whens), stored.as(as));
    CellSpelling known = as == PlainClass.CHARACTER ? CAST_SPELLINGS.get(then) : null;
    // The rules of conversion name their cell a dozen times, and would repeat a table as often.
    boolean isCast = batches.stream().anyMatch(batch -> !batch.tabled().isEmpty());
    return new StoredCell(
        known != null && isCast
            ? known.readKnown(mapped)
            : new StoredCell(mapped, as.type()).as(then),
        then.type());
  }

  /** Returns the index of the case that applies to a stored cell, or NULL if none does. */
  Field<?> indexOfCase(StoredCell stored) {
    List<QueryPart> whens = new ArrayList<>();
    for (RecodeBatch batch : RecodeBatch.of(cases)) {
      if (!batch.tabled().isEmpty()) {
        CodeTable table = batch.table(stored, batch.tabled(), Integer::toString);
        whens.add(when(table.holds(), PlainClass.INT32.type().cast(table.text())));
      }
      for (int index : batch.tested()) {
        whens.add(when(matches(stored, cases.get(index)), inline(index)));
      }
    }
    return expr("case {0} end", SqlFragments.sequence(whens));
  }

  /** Returns a WHEN for the batch's codes that get a value, that become missing, and that stay. */
  private List<QueryPart> lookedUp(StoredCell stored, RecodeBatch batch) {
    Map<Outcome, List<Integer>> byOutcome = new EnumMap<>(Outcome.class);
    for (int index : batch.tabled()) {
      Outcome outcome = Outcome.of(cases.get(index).recode());
      byOutcome.computeIfAbsent(outcome, key -> new ArrayList<>()).add(index);
    }
    List<QueryPart> whens = new ArrayList<>();
    byOutcome.forEach(
        (outcome, some) -> {
          if (outcome == Outcome.NEW_VALUE) {
            CodeTable table =
                batch.table(stored, some, i -> requireNonNull(cases.get(i).recode().to()));
            whens.add(when(table.holds(), as.type().cast(table.text())));
          } else {
            Field<?> value = value(stored, cases.get(some.get(0)).recode());
            whens.add(when(batch.table(stored, some, index -> "").holds(), value));
          }
        });
    return whens;
  }

  private static QueryPart when(Condition holds, Field<?> value) {
    return DSL.sql("when {0} then {1}", holds, value);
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

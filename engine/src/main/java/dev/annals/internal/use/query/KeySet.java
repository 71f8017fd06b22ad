package dev.annals.internal.use.query;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.impl.DSL;

/**
 * The condition that a cell is among some keys.
 *
 * <p>A join would lose the order of the rows. So a row is first tested against a bitmap of the
 * keys' hashes, and the few that pass are cast to an enum of the keys, which is exact. That runs
 * within the scan, on all cores.
 *
 * @param joins whether the keys are too many for that, so that the condition is a subquery
 */
record KeySet(Condition condition, long size, boolean joins) {
  /** With more keys, the enum takes longer to make than a join and a sort take to run. */
  static final long MOST_WITHOUT_JOIN = 200_000;

  /** A failed cast is slow, so at most one in this many of the other rows comes as far as that. */
  private static final int BITS_PER_KEY = 64;

  /** Takes the keys from the column {@code v} of a temporary table, where they are distinct. */
  static KeySet of(DuckDbSession session, Name table, Field<?> cell) {
    long size = session.number("select count(v) from {0}", table);
    if (size == 0) {
      return new KeySet(DSL.falseCondition(), 0, false);
    }
    if (size > MOST_WITHOUT_JOIN) {
      return new KeySet(DSL.condition("{0} in (select v from {1})", cell, table), size, true);
    }

    Name type = DSL.name(table.last() + " values");
    int lastBit = (int) (2 * Long.highestOneBit(size * BITS_PER_KEY) - 1);
    session.execute(
        "create temp type {0} as enum (select cast(v as varchar) from {1} where v is not null)",
        type, table);
    session.execute(
        "set variable {0} = (select bitstring_agg({1}, 0, {2}) from {0} where v is not null)",
        table, bit(expr("v"), lastBit), inline(lastBit));
    return new KeySet(
        DSL.condition(
            "case when get_bit(getvariable({0}), {1}) = 1"
                + " then try_cast(cast({2} as varchar) as {3}) is not null else false end",
            inline(table.last()), bit(cell, lastBit), cell, type),
        size,
        false);
  }

  private static Field<?> bit(Field<?> value, int lastBit) {
    return expr("cast(hash({0}) & {1} as integer)", value, inline(lastBit));
  }
}

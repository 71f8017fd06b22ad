package dev.annals.testing;

import dev.annals.internal.base.duckdb.DuckDbSession;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/**
 * A seeded population that is followed for ten years, as tables in DuckDB: its residents ({@code
 * bef}), their incomes ({@code ind}) and their hospital visits ({@code lpr}). People are born, move
 * and die; prices rise by 0 to 9% a year; visits have a trend, seasons, and good and bad winters.
 */
public final class SimulatedPopulation {
  public static final int FIRST_YEAR = 2010;
  public static final int LAST_YEAR = 2019;

  /** Each draw is a hash of the seed, two numbers and its purpose, so threads change nothing. */
  private static final String SCRIPT =
      """
      create or replace macro u(a, b, k) as
        (hash(hash(a::bigint * 1000003 + b) // 4 + k * 7919 + $SEED * 104729) + 1.0) / pow(2, 64);
      create or replace macro z(a, b, k) as sqrt(-2 * ln(u(a, b, k))) * cos(2 * pi() * u(a, b, k + 500));
      create or replace table years as select range::integer as y,
        exp(sum(0.09 * pow(u(0, range, 1), 3)) over (order by range)) as prices,
        0.015 * z(0, range, 2) as cycle, exp(0.03 * (range - 2010) + 0.02 * z(0, range, 3)) as care
        from range(2010, 2020);
      create or replace table people as
        select *, least(born + ln(exp(0.095 * (came - born)) - 3000 * ln(u(i, 0, 4))) / 0.095,
          came - 150 * ln(u(i, 0, 5))) as went
        from (select i, came, lpad(((i * 2654435761 + $SEED) % 9999999967)::varchar, 10, '0') as pnr,
            case when i < $SIZE then came - 98 * (1 - pow(u(i, 0, 6), 0.7))
              when u(i, 0, 7) < 0.6 then came else came - 18 - 25 * u(i, 0, 6) end as born
          from (select range as i, 2010 + if(range < $SIZE, 0, 10 * u(range, 0, 8)) as came
            from range(($SIZE * 1.2)::bigint)));
      create or replace table lives as
        select *, floor(y + 1 - born)::integer as age, 0.05 * care * exp(0.9 * z(i, 0, 32) + age / 100) as frailty
        from people, years where came < y + 1 and went > y + 1;
      create or replace table quarters as
        select y, q, [1.3, 0.95, 0.7, 1.1][q] * exp(0.03 * z(q, y, 33)) as season from years, range(1, 5) t(q);
      create or replace table bef as select y, pnr as PNR,
        date '1970-01-01' + ((born - 1970) * 365.25)::integer as FOED_DAG, least(age, 85) as ALDER,
        1 + (u(i, 0, 9) < 0.5)::integer as KOEN,
        101 + 7 * floor(98 * pow(u(i, floor(y / 12 + u(i, 0, 10)), 11), 2))::integer as KOM,
        case when age < 22 + 25 * u(i, 0, 12) then 'U' when age > 65 + 40 * u(i, 0, 13) then 'E'
          when u(i, 0, 14) < 0.15 + 0.004 * (y - 2010) then 'F' else 'G' end as CIVST,
        case when age < 16 then null when u(i, 0, 15) < 0.05 then 99
          else 1 + floor(8 * pow(u(i, 0, 16), 1 + age / 80))::integer end as UDD,
        case when born > 1955 + 10 * u(i, 0, 17) then 'M' || floor(u(i, 0, 18) * $SIZE)::bigint end as MOR_ID
        from lives;
      create or replace table ind as select y, pnr as PNR,
        round(250000 * prices * exp(0.6 * z(i, 0, 19) + 0.2 * z(i, y, 20) + cycle - pow((age - 48) / 45, 2)), 2) as INDKOMST,
        case when age > 66 or u(i, y // 3, 21) < 0.2 - cycle then 0
          else round(300000 * prices * exp(0.5 * z(i, 0, 19) + 0.3 * z(i, y, 22)))::bigint end as LOEN,
        case when u(i, y, 23) > 0.03 then round(prices * (150000 * exp(1.3 * z(i, 0, 24) + 4 * cycle) - 80000))::bigint end as FORMUE,
        case when age > 66 then round(70000 * prices)::bigint end as PENSION
        from lives where age >= 15;
      create or replace table lpr as select y, y || 'Q' || q as period,
        row_number() over (order by y, q, i, n) as RECNUM, pnr as PNR,
        make_date(y, 3 * q - floor(3 * u(e, y, 25))::integer, 1 + floor(28 * u(e, y, 26))::integer) as DATO,
        case when q in (1, 4) and u(e, y, 27) < 0.03 + 0.04 * u(q, y, 28) then 'J10'
          else 'D' || floor(pow(400, u(e, y, 29)))::integer end as DIAG,
        floor(-4 * ln(u(e, y, 30)) / care)::integer as DAGE
        from (select *, 16 * i + 4 * q + n as e from lives join quarters using (y), range(3) r(n))
        where u(e, y, 31) < frailty * season;
      """;

  private SimulatedPopulation() {}

  /** Makes the tables, each with the year in a column {@code y}, in place of any earlier ones. */
  public static void create(DuckDbSession session, int seed, int people) {
    String script =
        SCRIPT.replace("$SEED", seed + "::bigint").replace("$SIZE", Integer.toString(people));
    Stream.of(script.split(";\n")).forEach(statement -> session.execute(DSL.raw(statement)));
  }
}

package dev.annals.internal.sql.spark;

import static dev.annals.internal.sql.spark.SparkSql.fill;
import static dev.annals.internal.sql.spark.SparkSql.onlyIf;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.ProgramEpoch;
import dev.annals.internal.sql.classes.Uniclass;
import java.time.LocalDate;

/**
 * Converts the date and time numbers of SAS, Stata, SPSS and Excel on Spark: {@link ProgramEpoch}.
 */
final class SparkEpochs {
  private static final long DAY = 86_400_000_000L;

  private SparkEpochs() {}

  static String convert(SparkCell cell, Uniclass.Counted counted) {
    PlainClass base = counted.base();
    String micros =
        base == PlainClass.DATE
            ? microsOfDate(cell.as(PlainClass.INTEGER), counted.epoch())
            : micros(cell.as(PlainClass.NUMERIC), counted.epoch());
    if (base == PlainClass.TIME) {
      return fill(
          onlyIf("@0 >= 0 and @0 < " + DAY, SparkMoments.clock(SparkMoments.ofMicros("@0"))),
          micros);
    }
    String timestamp =
        fill(
            onlyIf(
                "@0 >= " + at(1, 1, 1) + " and @0 < " + at(10_000, 1, 1),
                SparkMoments.ofMicros("@0")),
            from1970(micros, counted.epoch()));
    return SparkSql.cast(timestamp, base.type());
  }

  private static String microsOfDate(String whole, ProgramEpoch epoch) {
    return fill(
        epoch == ProgramEpoch.SPSS
            ? onlyIf("@0 between -345600000000 and 345600000000 and @0 % 86400 = 0", "@0 * 1000000")
            : onlyIf("@0 between -4000000 and 4000000", "@0 * " + DAY),
        whole);
  }

  private static String micros(String number, ProgramEpoch epoch) {
    long unit =
        switch (epoch) {
          case SAS, SPSS -> 1_000_000;
          case STATA -> 1_000;
          case EXCEL -> DAY;
        };
    long step = epoch == ProgramEpoch.EXCEL ? 1000 : 1;
    return fill(
        onlyIf(
            "abs(@0) <= " + 4_000_000 * (DAY / unit),
            "floor(@0) * %s + cast(round((@0 - floor(@0)) * %s) as bigint) * %s"
                .formatted(unit, unit / step, step)),
        number);
  }

  private static String from1970(String micros, ProgramEpoch epoch) {
    long zero =
        switch (epoch) {
          case EXCEL -> at(1899, 12, 30);
          case SPSS -> at(1582, 10, 14);
          case SAS, STATA -> at(1960, 1, 1);
        };
    String leapDays =
        switch (epoch) {
          case STATA, SPSS -> "0";
          case SAS ->
              "case when @0 >= %s then 2 when @0 >= %s then 1 else 0 end"
                  .formatted(at(8000, 2, 28) - zero, at(4000, 2, 29) - zero);
          case EXCEL ->
              "case when @0 >= %s then 0 when @0 >= %s and @0 < %s then 1 end"
                  .formatted(61 * DAY, DAY, 60 * DAY);
        };
    return fill("(@0 - " + -zero + " + " + leapDays + " * " + DAY + ")", micros);
  }

  private static long at(int year, int month, int day) {
    return LocalDate.of(year, month, day).toEpochDay() * DAY;
  }
}

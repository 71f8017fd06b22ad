package dev.annals.internal.use.profile;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.sql.classes.StoredType;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Field;

/** The line along which a histogram lays out values. */
enum HistogramScale {
  NUMBERS("case when isfinite(cast({0} as double)) then cast({0} as double) end") {
    @Override
    Stream<BigDecimal> widths(double span) {
      int power = (int) Math.floor(Math.log10(span)) - 2;
      return IntStream.iterate(power, next -> next + 1)
          .boxed()
          .flatMap(
              p -> Stream.of(1, 2, 5).map(digit -> BigDecimal.valueOf(digit).scaleByPowerOfTen(p)));
    }

    @Override
    String label(BigDecimal edge, BigDecimal width) {
      BigDecimal plain = edge.stripTrailingZeros();
      return Math.abs(plain.scale()) > LONGEST_ZEROS ? plain.toString() : plain.toPlainString();
    }
  },

  MONTHS("cast(year({0}) * 12 + month({0}) - 1 as double)") {
    @Override
    Stream<BigDecimal> widths(double span) {
      return Stream.concat(
          Stream.of(1, 3, 6).map(BigDecimal::valueOf),
          NUMBERS.widths(100).map(years -> years.multiply(BigDecimal.valueOf(YEAR))));
    }

    @Override
    String label(BigDecimal edge, BigDecimal width) {
      int year = Math.floorDiv(edge.intValue(), YEAR);
      return width.intValue() >= YEAR
          ? String.valueOf(year)
          : String.format(Locale.ROOT, "%d-%02d", year, Math.floorMod(edge.intValue(), YEAR) + 1);
    }
  },

  HOURS("cast(hour({0}) as double)") {
    @Override
    Stream<BigDecimal> widths(double span) {
      return Stream.of(BigDecimal.ONE, BigDecimal.valueOf(2));
    }

    @Override
    String label(BigDecimal edge, BigDecimal width) {
      return String.format(Locale.ROOT, "%02d:00", edge.intValue());
    }
  };

  private static final int YEAR = 12;
  private static final int LONGEST_ZEROS = 12;

  private final String position;

  HistogramScale(String position) {
    this.position = position;
  }

  static Optional<HistogramScale> of(StoredType type) {
    return switch (type.family()) {
      case DATE, TIMESTAMP -> Optional.of(MONTHS);
      case TIME -> Optional.of(HOURS);
      default -> type.isNumber() ? Optional.of(NUMBERS) : Optional.empty();
    };
  }

  /** Where the value lies, as a double. NULL for an infinite one. */
  Field<?> position(Field<?> value) {
    return expr(position, value);
  }

  /** Round widths for the bins of values that lie so far apart, narrowest first. */
  abstract Stream<BigDecimal> widths(double span);

  abstract String label(BigDecimal edge, BigDecimal width);
}

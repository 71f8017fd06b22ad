package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.internal.source.read.vector.CellMisfit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainCellsTest {
  /** A decimal is the nearest double if that prints back as its digits, and otherwise a misfit. */
  @Test
  void longDecimalsAreExactOrRefused() {
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < Integer.getInteger("annals.decimals", 20_000); i++) {
      double number =
          random.nextInt(9) == 0
              ? Math.scalb(1.0, random.nextInt(50) - 6)
              : random.nextDouble() * Math.pow(10, random.nextInt(16) - 2);
      BigDecimal rounded = new BigDecimal(number).round(new MathContext(14 + random.nextInt(5)));
      BigDecimal written =
          rounded.add(rounded.ulp().multiply(BigDecimal.valueOf(random.nextInt(3) - 1L)));
      byte[] cell = written.toPlainString().getBytes(UTF_8);
      double nearest = Double.parseDouble(written.toPlainString());
      MathContext digits =
          new MathContext(written.stripTrailingZeros().precision(), RoundingMode.HALF_EVEN);
      if (new BigDecimal(nearest).round(digits).compareTo(written) == 0) {
        assertThat(PlainCells.decimal(cell, 0, cell.length, '.'))
            .as("%s", written)
            .isEqualTo(nearest);
      } else {
        refused++;
        assertThatThrownBy(() -> PlainCells.decimal(cell, 0, cell.length, '.'), "%s", written)
            .isInstanceOf(CellMisfit.class);
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void onlyAnIntegerThatPrintsBackIsRead() {
    Random random = new Random(2);
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(1 + random.nextInt(18), 0, 120)
              .mapToObj(n -> n < 110 ? "" + n % 10 : "" + "-/:. \u00b0---0".charAt(n - 110))
              .collect(joining());
      byte[] cell = text.getBytes(ISO_8859_1);
      if (text.matches("0|-?[1-9][0-9]*")) {
        assertThat(PlainCells.integer(cell, 0, cell.length)).isEqualTo(Long.parseLong(text));
      } else {
        assertThatThrownBy(() -> PlainCells.integer(cell, 0, cell.length), "%s", text)
            .isInstanceOf(CellMisfit.class);
      }
    }
  }
}

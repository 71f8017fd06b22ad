package dev.annals.internal.source.read.stata;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.ReadingFixture;
import dev.annals.testing.DtaBuilder;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StataReadingTest extends ReadingFixture {
  private static DtaBuilder dta(int release) {
    return new DtaBuilder(release, LITTLE_ENDIAN);
  }

  @Test
  void theLargestIntegersAreValuesUntilFormat113() throws IOException {
    bytes("t2000.dta", dta(111).column("b", "byte", "").row(126).row(101).bytes());
    read();
    assertThat(query("select b from t")).containsExactly("126", "101");
  }

  @ParameterizedTest
  @CsvSource({
    "%td, 20394, DATE, 2015-11-02",
    "%-tdCCYY-NN-DD, -1, DATE, 1959-12-31",
    "%td, 0.5, TIMESTAMP, 1960-01-01 12:00:00",
    "%tc, 1479596223500, TIMESTAMP, 2006-11-19 22:57:03.5",
    "%tC, 1479596223000, TIMESTAMP, 2006-11-19 22:57:03",
    "%tcHH:MM, 36000000, TIME, 10:00:00",
    "%tcHH:MM, 1479596223000, TIMESTAMP, 2006-11-19 22:57:03",
    "%tw, 2601, DATE, 2010-01-08",
    "%tw, -1, DATE, 1959-12-24",
    "%tm, 601, DATE, 2010-02-01",
    "%tq, -1, DATE, 1959-10-01",
    "%th, 101, DATE, 2010-07-01",
    "%ty, 2010, DOUBLE, 2010.0",
    "%tm, 0.5, DOUBLE, 0.5",
    "%td, 1e15, DOUBLE, 1000000000000000.0"
  })
  void datesGoByTheirFormat(String format, double stored, String type, String value)
      throws IOException {
    bytes("t2000.dta", dta(118).column("x", "double", format).row(stored).bytes());
    read();
    assertThat(typed("x", "t")).containsExactly(type, value);
  }

  @Test
  void longTextsAreFoundInAnyOrder() throws IOException {

    for (int release : List.of(117, 118, 119)) {
      for (DtaBuilder file :
          List.of(dta(release), new DtaBuilder(release, BIG_ENDIAN), dta(release).shuffled())) {
        file.column("i", "long", "").column("a", "strL", "").column("b", "strL", "");
        IntStream.range(0, 300)
            .forEach(i -> file.row(i, "x".repeat(i * i + 1), i % 3 == 0 ? null : "again " + i % 7));
        bytes("t.dta", file.bytes());

        read();

        assertThat(
                query(
                    "select count(*) from t where a = repeat('x', i * i + 1) and b is not distinct"
                        + " from case when i % 3 > 0 then 'again ' || i % 7 end"))
            .containsExactly("300");
      }
    }
  }
}

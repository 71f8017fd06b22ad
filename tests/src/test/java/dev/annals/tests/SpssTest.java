package dev.annals.tests;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.spss.SpssFormat;
import dev.annals.testing.SavBuilder;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SpssTest extends CommandWorkspace {

  private static SavBuilder sav() {
    return new SavBuilder(SavBuilder.Compression.BYTECODES, LITTLE_ENDIAN);
  }

  @Test
  void aMissingRangeOfSecondsHidesNoLaterDateAndOnlySuchAFileIsReadAgain() throws IOException {
    Path coded =
        bytes(
            "t2000.sav",
            sav().column("day", 0, 38).missing(true, 0, 99).row(13_577_155_200.0).row(0).bytes());
    Path plain = bytes("t2001.sav", sav().column("day", 0, 38).row(13_579_056_000.0).bytes());
    build();
    assertThat(query("select day::varchar from t"))
        .containsExactly("2013-01-10", "null", "2013-02-01");
    assertThat(List.of(coded, plain))
        .filteredOn(new SpssFormat()::mayHaveMisread)
        .containsExactly(coded);
  }

  /** More rows than one slice has, of a width that is no multiple of a block of codes. */
  @ParameterizedTest
  @EnumSource(SavBuilder.Compression.class)
  void everyCompressionKeepsItsRowsInOrder(SavBuilder.Compression compression) throws IOException {
    for (ByteOrder order : List.of(LITTLE_ENDIAN, BIG_ENDIAN)) {
      SavBuilder file =
          new SavBuilder(compression, order)
              .column("i", 0, 5)
              .column("small", 0, 5)
              .column("a_long_name", 20, 1);
      IntStream.range(0, order == BIG_ENDIAN ? 1000 : 130_000)
          .forEach(
              i -> file.row(i, i % 3 == 0 ? null : i % 300 - 120, i % 2 == 0 ? null : "æ" + i));
      bytes(
          order == BIG_ENDIAN ? "t2001.sav" : "t2000.zsav",
          order == BIG_ENDIAN ? file.uncounted().bytes() : file.bytes());
    }
    build();
    assertThat(
            query(
                "select count(*) from read_parquet('"
                    + store()
                    + "/t/*/*.parquet', file_row_number = true) where i = file_row_number and small"
                    + " is not distinct from case when i % 3 > 0 then i % 300 - 120 end and"
                    + " a_long_name is not distinct from case when i % 2 > 0 then 'æ' || i::int"
                    + " end"))
        .containsExactly("131000");
  }

  @Test
  void veryLongStringsAreWholeWhateverTheirSegmentsAreCalled() throws IOException {
    String text = "æb ".repeat(240) + "end";
    bytes(
        "t2000.sav",
        sav()
            .column("Q2", 1000, 1)
            .column("Q23", 300, 1)
            .column("Q21", 0, 5)
            .column("Q", 255, 1)
            .row(text, "y".repeat(300), 7, "z".repeat(255))
            .bytes());
    build();
    assertThat(query("select * exclude (year, source_file) from t"))
        .containsExactly("z".repeat(255) + "|" + text + "|7.0|" + "y".repeat(300));
  }

  @ParameterizedTest
  @CsvSource({
    "20, 13665801600, DATE, 2015-11-02",
    "39, 13665801660, TIMESTAMP, 2015-11-02 00:01:00",
    "22, 13665801600.123, TIMESTAMP, 2015-11-02 00:00:00.123",
    "21, 3661, TIME, 01:01:01",
    "25, 90000, DOUBLE, 90000.0"
  })
  void datesGoByTheirFormat(int format, double stored, String type, String value)
      throws IOException {
    bytes("t2000.sav", sav().column("x", 0, format).row(stored).bytes());
    build();
    assertThat(typed("x", "t")).containsExactly(type, value);
  }

  @Test
  void userMissingCodesStayInTheParquetAndAreMissingInTheRegister() throws IOException {
    bytes(
        "t2000.sav",
        sav()
            .column("a", 0, 5)
            .missing(true, 97, 99, -1)
            .column("b", 0, 5)
            .missing(true, -Double.MAX_VALUE, 0)
            .column("s", 2, 1)
            .missing(false, "X")
            .column("town", 12, 1)
            .labelled("Town", Map.of("KBH", "København"))
            .row(98.5, -5, "X", "KBH")
            .row(-1, 0, "Y", null)
            .row(96, 1, null, null)
            .bytes());
    assertThat(build())
        .contains("recoded to missing", "A \"97 thru 99\" in 2000", "B \"lo thru 0\"");
    assertThat(query("select a, b, s from t"))
        .containsExactly("null|null|null", "null|null|Y", "96.0|1.0|null");
    assertThat(query("select a, b, s from '" + store() + "/t/*/*.parquet' limit 1"))
        .containsExactly("98.5|-5.0|X");
    assertThat(query("select uniname, value, label from dictionary.labels"))
        .containsExactly("TOWN|KBH|København");
    assertThat(query("from invalid.t")).isEmpty();
  }

  @Test
  void userMissingCodesSurviveAConversionToSpssAndNoOther() throws IOException {
    bytes(
        "t2000.sav",
        sav()
            .column("a", 0, 5)
            .missing(true, -Double.MAX_VALUE, 0, 9)
            .column("b", 0, 5)
            .missing(false, 7, 8, 9)
            .column("s", 2, 1)
            .missing(false, "X")
            .row(-3, 7, "X")
            .row(1, 1, "Y")
            .bytes());
    Path out = folder.resolve("out");
    assertThat(
            succeeded(
                annals("convert", raw(), "-o", folder.resolve("sas"), "--per-file", "--to", "xpt")))
        .contains("written as ordinary values, in a, b, s");
    assertThat(succeeded(annals("convert", raw(), "-o", out, "--per-file", "--to", "spss")))
        .doesNotContain("ordinary values");

    assertThat(succeeded(annals("build", out, "-o", store()))).contains("A \"lo thru 0\"");
    assertThat(query("select count(*) from dictionary.recodes")).containsExactly("6");
    assertThat(query("select a, b, s from t")).containsExactly("null|null|null", "1.0|1.0|Y");
  }
}

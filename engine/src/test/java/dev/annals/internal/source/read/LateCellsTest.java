package dev.annals.internal.source.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jooq.Cursor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a late cell changes is written as a survey would have it, without a third reading. */
class LateCellsTest extends ReadingFixture {
  /** Three slices of a narrow file. */
  private static final int ROWS = 330_000;

  /** How often each slice was decoded for the pages. */
  private final Map<Integer, Integer> readings = new ConcurrentSkipListMap<>();

  @Test
  void aSpecialMissingValueInTheLastRowCostsNoSecondReading() throws IOException {
    sas("t.sas7bdat", new SasWriter().number("x").text("s", 2).blankRowsFirst(ROWS).row('A', "z"));
    assertPagedAsSurveyed();
    assertThat(readings.values()).containsExactly(1, 1, 1);
    assertThat(query("select x, x_missing, s, count(*) from t group by all order by 4"))
        .containsExactly("null|A|z|1", "0.0|null|null|" + ROWS);
  }

  @Test
  void aLateFractionOfADayCostsOneMore() throws IOException {
    sas(
        "t.sas7bdat",
        new SasWriter().number("d", "DATE").number("x").blankRowsFirst(ROWS).row(0.5, 'B'));
    assertThat(assertPagedAsSurveyed()).contains("row 330,001 holds a value that no date can");
    assertThat(readings.values()).containsExactly(2, 2, 2);
    assertThat(query("select max(d)::varchar, max(x_missing) from t"))
        .containsExactly("1960-01-01 12:00:00|B");
  }

  @ParameterizedTest
  @CsvSource({
    "7, 1.5, DOUBLE, 2",
    "1.50, x, VARCHAR, 2",
    "2020-01-31, 2021-02-29, VARCHAR, 2",
    "2020-01-31, 2020-01-31 10:00, TIMESTAMP, 2",
    "'', 31.01.2020, DATE, 1",
    "NA, text, VARCHAR, 1"
  })
  void aLateCellOfTextCostsAtMostOneMore(String usual, String late, String type, int earlier)
      throws IOException {
    bytes(
        "t.csv",
        ("a,b\n" + ("1," + usual + "\n").repeat(ROWS) + "2," + late + "\n").getBytes(UTF_8));
    assertPagedAsSurveyed();
    assertThat(query("select any_value(typeof(b)) from t")).containsExactly(type);
    assertThat(readings.values()).containsExactly(earlier, earlier, 2);
  }

  /** The first rows are long, so a slice has more of the short ones than a row group may. */
  @Test
  void aSliceOfSeveralRowGroupsIsRevisedWhole() throws IOException {
    String first = ("1,," + "x".repeat(8) + "\n").repeat(2000);
    String rows = "1,,y\n".repeat(ROWS);
    bytes("t.csv", ("a,b,c\n" + first + rows + "1.5,,z\n" + rows + "1,2,z\n").getBytes(UTF_8));
    assertPagedAsSurveyed();
    assertThat(query("select count(*), max(a), max(b) from t")).containsExactly("662002|1.5|2");
  }

  @Test
  void columnsMayChangeTwiceAndInDifferentSlices() throws IOException {
    String rows = "1,,3\n".repeat(ROWS / 3);
    bytes(
        "t.csv",
        ("a,b,c\n" + rows + "1.5,,3\n" + rows + "1,2,3\n" + rows + "x,2.5,3\n").getBytes(UTF_8));
    assertPagedAsSurveyed();
    assertThat(typed("*", "t").get(0)).isEqualTo("VARCHAR|DOUBLE|BIGINT");
  }

  /** The first rows suit both marks, and the point is in a slice that has no misfit. */
  @Test
  void aLateDecimalCommaAfterAPointLeavesText() throws IOException {
    String rows = "1;1e-05\n".repeat(ROWS / 2);
    bytes("t.csv", ("a;b\n" + rows + "2;1.234\n" + rows + "3;1,5\n").getBytes(UTF_8));
    read();
    assertThat(typed("b", "t where a > 1")).containsExactly("VARCHAR", "1.234", "1,5");
  }

  @Test
  void longCellsAreDecodedInSmallSlices() throws IOException {
    StringBuilder text = new StringBuilder("a,b\n");
    for (int row = 0; row < 800; row++) {
      text.append(row).append(',').append(row).append("x".repeat(100_000)).append('\n');
    }
    text("t.csv", text + "0.5,y");
    assertPagedAsSurveyed();
    assertThat(query("select count(*), sum(a), sum(length(b)) // 100000 from t"))
        .containsExactly("801|319600.5|800");
    assertThat(readings).hasSizeGreaterThan(1);
  }

  /** Returns the warnings. */
  private String assertPagedAsSurveyed() throws IOException {
    List<UserNotice> warnings;
    try (SourceReading reading = open(Map.of())) {
      warnings = load(counting(reading));
    }
    assertThat(wasPaged()).isTrue();
    List<String> paged = checksum();
    try (SourceReading reading = open(Map.of())) {
      loadBySql(reading);
      assertThat(texts(warnings)).isEqualTo(texts(reading.warnings()));
    }
    assertThat(paged).isEqualTo(checksum());
    return texts(warnings);
  }

  private static String texts(List<UserNotice> warnings) {
    return warnings.stream().map(UserNotice::text).collect(joining("\n"));
  }

  /** Passes every call on, and counts the slices that the reading's decoders open. */
  private SourceReading counting(SourceReading reading) {
    return (SourceReading)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {SourceReading.class},
            (proxy, method, arguments) ->
                method.getName().equals("decoder")
                    ? reading.decoder().map(CountingDecoder::new)
                    : method.invoke(reading, arguments));
  }

  private final class CountingDecoder implements SliceDecoder {
    private final SliceDecoder decoder;

    CountingDecoder(SliceDecoder decoder) {
      this.decoder = decoder;
    }

    @Override
    public List<ColumnStorage> storages() {
      return decoder.storages();
    }

    @Override
    public List<Long> sliceBytes() {
      return decoder.sliceBytes();
    }

    @Override
    public Cursor open(int slice) throws IOException {
      readings.merge(slice, 1, Integer::sum);
      return decoder.open(slice);
    }
  }
}

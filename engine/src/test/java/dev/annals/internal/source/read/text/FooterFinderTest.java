package dev.annals.internal.source.read.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.internal.source.read.ReadingFixture;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FooterFinderTest extends ReadingFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "id,town,pay~1,A,10~2,B,20~~Source: Statistics Office # 1 line",
        "id,town,pay~1,A,10~2,B,20~(2 rows affected)~~ # 1 line",
        "town,pay~A,10~B,20~~Source: Office, 2020~~Figures are rounded # 3 lines",
        "town;pay~A;10~B;20~;~\"Note: two~lines\"; # 2 lines"
      })
  void notesThatCannotBeRowsAreSkipped(String lines, String skipped) throws IOException {
    text("t.csv", lines.split("~"));
    assertThat(read()).contains("skipped " + skipped + " below the table");
    assertThat(typed("pay", "t")).containsExactly("BIGINT", "10", "20");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "town,pay~A,10~B,20~C,5~Total,35 # 1",
        "town,pay~A,10~B,20~C,5~I alt,36~~Source: Office # 3",
        "town,pay,n~A,10,1~B,20,1~C,5,2~Denmark,35,4 # 1",
        "town,pay~A,10~B,20~C,5~,35 # 1",
        "town,pay~A,10~B,20~C,5~Source: Office, # 1"
      })
  void whatMayBeARowIsKeptUntilTheRemedyIsTaken(String lines, int footer) throws IOException {
    text("t.csv", lines.split("~"));
    assertThat(read()).contains("Leave it out with --skip-footer " + footer);
    assertThat(query("select count(*) from t")).containsExactly("4");
    assertThat(read(Map.of("skip-footer", footer))).isEmpty();
    assertThat(query("select count(*), sum(pay) from t")).containsExactly("3|35");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sex,n~Men,1~Total,1~Men,2~Total,2",
        "land,n~Chad,1~Western Sahara,",
        "id,n~1,1~2,1~3,1~6,3",
        "id,n~1,1~unknown,"
      })
  void soundLastRowsGetNoWarningOfAFooter(String lines) throws IOException {
    text("t.csv", lines.split("~"));
    assertThat(read()).doesNotContain("footer");
    assertThat(query("select count(*) + 1 from t"))
        .containsExactly(String.valueOf(lines.split("~").length));
  }

  @Test
  void skippingAnOrdinaryRowGetsAWarning() throws IOException {
    text("t.csv", "town,pay", "A,10", "B,20");
    assertThat(read(Map.of("skip-footer", 1))).contains("left out its last row, beginning \"B\"");
  }

  @Test
  void aFileCutShortInItsLastRowIsRefused() throws IOException {
    text("t.csv", "name,pay", "Ann Lee,1", "Bo W");
    assertThat(refusal()).contains("line 3 has 1 cell", "cut short", "--skip-footer");
  }

  @Test
  void aLongFooterIsCutFromALargeFile() throws IOException {
    text("t.csv", "id,pay", "1,2\r\n".repeat(50_000) + "a \"stray note\r\n".repeat(20_000));
    assertThat(read(Map.of("skip-footer", 20_000))).isEmpty();
    assertThat(query("select count(*), sum(pay) from t")).containsExactly("50000|100000");
    assertThatThrownBy(() -> read(Map.of("skip-footer", 70_001)))
        .hasMessageContaining("nothing is left");
  }
}

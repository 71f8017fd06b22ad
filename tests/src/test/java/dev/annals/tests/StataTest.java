package dev.annals.tests;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.DtaBuilder;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StataTest extends DictionaryWorkspace {

  private static DtaBuilder dta(int release) {
    return new DtaBuilder(release, LITTLE_ENDIAN);
  }

  @Test
  void everyFormatInBothByteOrdersGivesTheSameRowsAndLabels() throws IOException {
    int year = 2000;
    for (int release : List.of(104, 105, 108, 110, 111, 113, 114, 115, 117, 118, 119)) {
      for (ByteOrder order : List.of(LITTLE_ENDIAN, BIG_ENDIAN)) {
        bytes(
            "t" + year++ + ".dta",
            new DtaBuilder(release, order)
                .column("b", "byte", "%8.0g")
                .labelled("Sex", Map.of(-127, "low", 100, "high"))
                .column("i", "int", "%8.0g")
                .column("l", "long", "%d")
                .column("f", "float", "%9.0g")
                .column("d", "double", "%9.0g")
                .column("s", "str5", "%9s")
                .row(-127, -32_767, 20_394, 1.5, 1e-305, "a")
                .row(100, 32_740, 0, -0.25, 3.000000000000004, "abcde")
                .row(null, null, null, null, null, null)
                .bytes());
      }
    }
    build();
    assertThat(query("select b, i, l, f, d, s, count(*) from t group by all order by b"))
        .containsExactly(
            "-127|-32767|2015-11-02|1.5|1.0E-305|a|22",
            "100|32740|1960-01-01|-0.25|3.000000000000004|abcde|22",
            "null|null|null|null|null|null|22");
    assertThat(query("select uniname, years, value, label from dictionary.labels"))
        .containsExactly("B|2000-2021|-127|low", "B|2000-2021|100|high");
    assertThat(
            query(
                "select comment from duckdb_columns() where table_name = 't' and column_name ="
                    + " 'B'"))
        .containsExactly("Sex");
  }

  @Test
  void specialMissingValuesKeepTheirLettersAndLabels() throws IOException {
    bytes(
        "t2000.dta",
        dta(118)
            .column("b", "byte", "")
            .labelled("", Map.of(2_147_483_622, "refused"))
            .column("f", "float", "")
            .column("d", "double", "%td")
            .row('a', 'b', 'z')
            .row(1, null, null)
            .bytes());
    build();
    assertThat(query("select b, b_missing, f_missing, d_missing from t"))
        .containsExactly("null|A|B|Z", "1|null|null|null");
    assertThat(query("select uniname, value, label from dictionary.labels"))
        .containsExactly("B_MISSING|A|refused");
    build("--special-missing", "drop");
    assertThat(table().get(0)).isEqualTo("B|D|F");
  }

  @Test
  void anOldFileIsWindowsTextUnlessItsEncodingIsNamed() throws IOException {
    bytes("t2000.dta", dta(114).encoding(ISO_8859_1).column("s", "str9", "").row("Køge").bytes());
    bytes("t2001.dta", dta(114).column("s", "str9", "").row("Łódź").bytes());
    Ran ran = tryBuild();
    assertThat(ran.err())
        .contains(
            "t2000.dta: its header names no encoding",
            "s in row 1 is not windows-1252",
            "--encoding t2001.dta=utf-8");
    build("--encoding", "t2001.dta=utf-8");
    assertThat(query("select s from t")).containsExactly("Køge", "Łódź");
  }
}

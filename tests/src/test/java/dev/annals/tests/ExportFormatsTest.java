package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What Excel, Stata, SPSS, SAS and Feather hold, and what is said of the rest. */
class ExportFormatsTest extends ExportWorkspace {

  @Test
  void excelGetsTypedCellsAndTextThatStaysText() throws IOException {
    parquet(
        "t2020.parquet",
        """
        from (values
          (101001234567, 0.1::double, true, date '1900-03-01', timestamp '2020-02-29 23:59:59', time '08:30:00', '007'),
          (null, null, null, null, null, null, '=1+1'),
          (-1, 1e300, false, date '9999-12-31', timestamp '1959-12-31 00:00:01', time '00:00:00',
           ' <a & b> _x0041_ 😀' || chr(1) || chr(13) || chr(10))) v(a, b, c, d, e, f, g)
        """);
    build();
    Path file = folder.resolve("t.xlsx");
    assertThat(succeeded(export(file, "--columns", "A,B"))).contains("1 row with no value");
    assertThat(succeeded(export(file, "--columns", "A,B,C,D,E,F,G", "--overwrite")))
        .doesNotContain("warning");
    assertThat(sheet(file))
        .containsExactly(
            "'A'|'B'|'C'|'D'|'E'|'F'|'G'",
            "101001234567|0.1|TRUE|1900-03-01|2020-02-29 23:59:59|08:30:00|'007'",
            "||||||'=1+1'",
            "-1|1E+300|FALSE|9999-12-31|1959-12-31 00:00:01|00:00:00|' <a & b> _x0041_ 😀\u0001\r\n"
                + "'");
  }

  @Test
  void aColumnThatExcelWouldChangeIsText() throws IOException {
    parquet(
        "t2020.parquet",
        """
        from (values
          (1234567890123456, 1234567890.1234567, date '1899-05-17', timestamp '2020-01-01 00:00:00.000001', 'nan'::double, [1, 2], '', 12.5),
          (1, 1, date '2020-01-01', null, 2, null, 'x', 1)) v(a, b, c, d, e, f, g, h)
        """);
    build();
    Path file = folder.resolve("t.xlsx");
    assertThat(succeeded(export(file, "--columns", "A,B,C,D,E,F,G,H")))
        .contains(
            "A is written as text: it has 1 cell with more digits",
            "B is written as text",
            "C is written as text: it has 1 cell with a day outside",
            "D is written as text: it has 1 cell with a fraction of a millisecond",
            "E has 1 cell with NaN",
            "F is written as text: Excel has no type like INTEGER[]",
            "from a missing value. There are some in G")
        .doesNotContain("H is");
    assertThat(sheet(file))
        .endsWith(
            "'1234567890123456'|'1234567890.1234567'|'1899-05-17'|'2020-01-01"
                + " 00:00:00.000001'||'[1, 2]'||12.5",
            "'1'|'1.0000000'|'2020-01-01'||2||'x'|1");
  }

  @Test
  void excelRefusesTooManyRowsAndTooLongAText() throws IOException {
    parquet("t2020.parquet", "select true as a from range(1048576)");
    parquet("t2021.parquet", "select repeat('x', 32768) as b");
    build();
    Path file = folder.resolve("out/t.xlsx");
    assertThat(export(file, "--years", "2020", "--columns", "A").err())
        .contains("t.xlsx: a sheet of Excel holds 1,048,575 rows", "--max-size");
    assertThat(export(file, "--years", "2021").err()).contains("B has 32,768 in cell B2");
    assertThat(files(folder.resolve("out"))).isEmpty();

    assertThat(succeeded(export(file, "--years", "2020", "--columns", "A", "--max-size", "1GB")))
        .contains("exported 1,048,576 rows");
    assertThat(sheet(folder.resolve("out/t_2020_part002.xlsx"))).containsExactly("'A'", "TRUE");
  }

  @Test
  void whatStataCannotHoldIsReported() throws IOException {
    String longName = "n".repeat(32);
    parquet(
        "t2019.parquet",
        "select 9007199254740993 as id, 9007199254740992 as fits, 1 as \"2nd try\", 1 as "
            + longName
            + "a, 1 as "
            + longName
            + "b, 'a' || chr(0) as nul, 1 as civ, '05' as kom");
    sas("t2020.sas7bdat", new SasWriter().number("civ").labelled("é".repeat(81)).row(1));
    build();
    labels(
        "('CIV', '2019', '1', 'Single'), ('CIV', '2020', '1', 'Unmarried'), ('CIV', '', '1.5',"
            + " 'Half'), ('KOM', '', '05', 'North')");

    assertThat(succeeded(export(folder.resolve("t.dta"))))
        .contains(
            "ID is written as text",
            "2ND TRY, so it is written as _2ND_TRY",
            "written as " + "N".repeat(32) + "\n",
            "written as " + "N".repeat(30) + "_2",
            "NUL has 1 cell with the character NUL",
            "the label of CIV is cut",
            "each with its years: 1",
            "codes of CIV have no label: 1.5",
            "the value labels of KOM are left out")
        .doesNotContain("FITS");
    assertThat(succeeded(export(folder.resolve("one.dta"), "--years", "2020")))
        .doesNotContain("each with its years");
    assertThat(succeeded(export(folder.resolve("t.tsv"))))
        .contains("no place for 1 variable label and the value labels of 2 columns");
  }

  @Test
  void whatSpssAndSasCannotHoldIsReported() throws IOException {
    parquet(
        "t2020.parquet",
        """
        select 9007199254740993 as id, 1 as "to", 1 as "año.", 'a ' as padded, 1e-100::double as p,
          'inf'::double as huge, date '9999-12-31' as never, date '1582-10-14' as early, 1 as civ, 'æ' as kom
        """);
    build();
    query("update dictionary.variables set label = repeat('é', 129) where uniname = 'CIV'");
    labels(
        "('CIV', '', '1', repeat('é', 61)), ('CIV', '', 'x', 'Other'), ('KOM', '', 'æ', 'North')");
    String[] inBoth = {
      "ID is written as text",
      "PADDED has 1 cell with blanks at the end",
      "HUGE has 1 cell with NaN"
    };

    Path sav = folder.resolve("sav/t2020.sav");
    assertThat(succeeded(export(sav)))
        .contains(inBoth)
        .contains(
            "TO, so it is written as vTO",
            "AÑO., so it is written as AÑO_",
            "EARLY is written as text",
            "a label of CIV is changed: SPSS's have no NUL, and at most 255 bytes",
            "at most 120 bytes",
            "codes of CIV have no label: x")
        .doesNotContain("NEVER", "P is", "KOM");
    assertThat(rebuilt(sav, "select length(label) from dictionary.labels order by 1"))
        .containsExactly("5", "60");

    Path xpt = folder.resolve("xpt/t2020.xpt");
    assertThat(succeeded(export(xpt)))
        .contains(inBoth)
        .contains(
            "AÑO., so it is written as ANO_",
            "P is written as text: it has 1 cell with a number too large or too near zero",
            "NEVER is written as text: it has 1 cell with a day outside",
            "at most 256 bytes",
            "the value labels of CIV, KOM are left out",
            "its text is UTF-8")
        .doesNotContain("EARLY", "name TO");
    assertThat(rebuilt(xpt, "select id, p, never, early from t"))
        .containsExactly("9007199254740993|1e-100|9999-12-31|1582-10-14");
  }

  @Test
  void spssAndSasRefuseTooLongATextAndSasKeepsBlankRows() throws IOException {
    parquet("t2020.parquet", "from (values (repeat('æ', 16384), 'x'), ('', null)) v(a, b)");
    build();
    for (String name : List.of("out/t.sav", "out/t.xpt")) {
      assertThat(export(folder.resolve(name)).err())
          .contains("32,767 bytes, and A has one of 32,768");
    }
    assertThat(files(folder.resolve("out"))).isEmpty();

    Path file = folder.resolve("out/t2020.xpt");
    assertThat(succeeded(export(file, "--columns", "B"))).contains("1 row with no value");
    assertThat(rebuilt(file, "select count(*) from t")).containsExactly("2");
  }

  @Test
  void featherGivesBackEachTypeOverSeveralBatches() throws IOException {
    parquet(
        "t2020.parquet",
        """
        select range % 2 = 0 as a, range + 9007199254740993 as b, (range / 3)::float as c,
          ['nan', '-inf', null][range % 3 + 1]::double as d, (range / 7)::decimal(20, 3) as e,
          timestamp '1959-12-31 23:59:59.000001' + to_seconds(range) as f, ['', 'x ', null][range % 3 + 1] as g,
          ['low', 'high', null][range % 3 + 1] as h, date '9999-12-31' - range::int as i
        from range(70000)
        """);
    build();
    dictionary("set", "H", "--class", "factor");
    labels("('B', '', '1', 'One')");
    Path file = folder.resolve("out/t2020.feather");
    assertThat(succeeded(export(file, "--columns", "A,B,C,D,E,F,G,H,I"))).doesNotContain("warning");
    String digest =
        "select typeof(any_value(columns(*))), md5(list(columns(*))::varchar) from (select a, b, c,"
            + " d, e, f, g, h::varchar, i from t)";
    assertThat(rebuilt(file, digest)).isEqualTo(query(digest));
  }

  @Test
  void whatFeatherCannotHoldIsReported() throws IOException {
    parquet(
        "t2020.parquet", "select 'infinity'::date as a, time '24:00:00' as b, [1] as c, true as d");
    build();
    labels("('D', '', 'true', 'Yes')");
    Path file = folder.resolve("out/t2020.feather");
    assertThat(succeeded(export(file)))
        .contains(
            "A is written as text: it has 1 cell with infinity",
            "B is written as text",
            "C is written as text",
            "the value labels of D are left out");
    assertThat(rebuilt(file, "select a, b, c, d from t"))
        .containsExactly("infinity|24:00:00|[1]|true");
  }

  @Test
  void aRandomSampleIsSurveyedAndWrittenAsTheSameRows() throws IOException {
    parquet("t2020.parquet", "select repeat('x', range) as a from range(1, 2000)");
    build();
    Path file = folder.resolve("t.xlsx");
    String said = succeeded(export(file, "--where", "random() < 0.1"));
    assertThat(said).contains("exported " + (sheet(file).size() - 1) + " rows");
  }

  @Test
  void stataGivesBackEachTypeAtItsEdges() throws IOException {
    parquet(
        "t2020.parquet",
        """
        from (values
          (100, 101, 32741, 2147483621, -9007199254740992, 0.1::double, 0.5::float, date '2015-11-02',
           timestamp '1959-12-31 23:59:59.999', '007', repeat('æ', 1023)),
          (-127, -128, -32768, -2147483648, 1, -1e307, null, date '0100-01-01',
           timestamp '9999-12-31 23:59:59', 'Køge 😀', 'short'),
          (null, null, null, null, null, null, null, null, null, null, null)) v(a, b, c, d, e, f, g, h, i, j, k)
        """);
    build();
    Path file = folder.resolve("out/t2020.dta");
    assertThat(succeeded(export(file))).doesNotContain("warning");
    String values =
        "select a::double, b::double, c::double, d::double, e::double, f, g::double, h::varchar,"
            + " i::varchar, j, k from t";
    assertThat(rebuilt(file, values)).isEqualTo(query(values));
  }

  @Test
  void stataGivesBackLabelsAlsoAfterAConversionFileByFile() throws IOException {
    sas("t2019.sas7bdat", new SasWriter().number("civ").labelled("Civilstånd").row(1).row(2));
    text("t2020.csv", "civ", "1");
    build();
    labels(
        "('CIV', '2019', '1', 'Single'), ('CIV', '2020', '1', 'Unmarried'), ('CIV', '', '02', 'Gift"
            + " på ny')");
    succeeded(export(folder.resolve("out/t.dta")));
    succeeded(
        annals(
            "convert",
            folder.resolve("out"),
            "-o",
            folder.resolve("again"),
            "--per-file",
            "--to",
            "stata"));

    assertThat(
            rebuilt(
                folder.resolve("again"),
                "select v.label, l.value, l.label from dictionary.variables v join"
                    + " dictionary.labels l using (uniname) order by 2"))
        .containsExactly(
            "Civilstånd|1|Single in 2019; Unmarried in 2020", "Civilstånd|2|Gift på ny");
  }
}

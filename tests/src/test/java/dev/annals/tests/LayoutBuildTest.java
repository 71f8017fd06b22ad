package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LayoutBuildTest extends CommandWorkspace {
  private static final String CODEBOOK =
      """
      <codeBook><fileDscr><recGrp recidvar="T" rectype="H"/><recGrp recidvar="T" rectype="P"/></fileDscr>
      <var name="T"><location StartPos="1" width="1"/><varFormat type="character"/></var>
      <var name="ROOMS" dcml="0" rectype="H"><location StartPos="2" width="1"/></var>
      <var name="AGE" dcml="0" rectype="P"><location StartPos="2" width="2"/></var></codeBook>\
      """;

  @Test
  void aLayoutBesideItsDataIsNoSourceAndAChangeToItReadsAgain() throws IOException {
    text("pay2020.txt", "0150", "02x0");
    text("pay2020.csv", "name,start,width,class", "id,1,2,", "pay,3,2,integer");
    text("notes.dat", "not a table");
    assertThat(build()).contains("1 new", "1 invalid cell", "notes.dat", "--layout");
    assertThat(query("select id, pay from pay")).containsExactly("01|50", "02|null");
    assertThat(build()).contains("1 unchanged").doesNotContain("misread");
    text("pay2020.csv", "name,start,width,decimals", "id,1,2,", "pay,3,2,1");
    assertThat(build()).contains("1 changed");
    assertThat(query("select pay from pay")).containsExactly("5.0", "null");
  }

  @Test
  void aNamedLayoutIsRememberedAndEachRecordTypeIsARegister() throws IOException {
    text("cps2020.txt", "H3", "P41", "P07");
    text("pay2020.dat", "50");
    Path codebook = text("book.xml", CODEBOOK);
    Path table = text("columns.csv", "name,start,width", "pay,1,2");
    build("--layout", table, "--layout", "cps2020.txt=" + codebook);
    assertThat(query("select (select sum(rooms) from cps_h), sum(age), min(year) from cps_p"))
        .containsExactly("3|48|2020");
    text("columns.csv", "name,start,width,decimals", "pay,1,2,1");
    assertThat(build())
        .contains("1 changed", "2 unchanged")
        .doesNotContain("columns.csv", "misread");
    assertThat(succeeded(annals("verify", store()))).contains("verified 3 of 3");
  }

  @Test
  @Tag("acceptance")
  void nsfgIsReadWithItsDictionaries() {
    succeeded(annals("build", shared("collections/nsfg"), "-o", store()));
    assertThat(
            query("select year, count(*), sum(prglngth) from fempreg group by year order by year"))
        .containsExactly("2002|13593|401418", "2006|20492|615882");
    assertThat(
            query(
                "select comment from duckdb_columns() where table_name = 'fempreg' and schema_name"
                    + " = 'main' and column_name = 'PRGLNGTH'"))
        .singleElement()
        .asString()
        .containsIgnoringCase("duration of completed pregnancy");
  }

  @Test
  @Tag("acceptance")
  void ipumsIsReadWithItsCodebooks() {
    succeeded(annals("build", shared("collections/ipums"), "-o", store()));
    assertThat(query("select count(*) from cps_00157 group by year_in_file order by year_in_file"))
        .containsExactly("4065", "3603");
    assertThat(query("select sum(asecwt::decimal(18, 4)) from cps_00157"))
        .containsExactly("15338485.8167");
    assertThat(
            query(
                "select count(*), (from cps_00159_person select count(*)) from"
                    + " cps_00159_household"))
        .containsExactly("3385|7668");
    assertThat(
            query(
                "select distinct label from dictionary.labels where uniname = 'STATEFIP' and value"
                    + " = '1'"))
        .containsExactly("Alabama");
  }
}

package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/** The first build is right, or prints the one command that makes it right. */
class PlacingTest extends PlacingWorkspace {

  @Test
  void oneCommandMendsWavesAnEncodingAndTwoTablesAndIsRemembered() throws IOException {
    text("DEMO.csv", "seqn,age", "0,20");
    text("DEMO_B.csv", "seqn,age", "1,30");
    text("P_DEMO.csv", "seqn,age", "2,40");
    bytes("DEMO_C.csv", "seqn,age,town\n3,50,K\u00f8ge\n".getBytes(StandardCharsets.ISO_8859_1));
    text("lpr2018_adm.csv", "recnum,pnr,day", "1,2,3");
    text("lpr2018_diag.csv", "recnum,code,kind", "1,a,b");
    String command = offered(tryBuild().err());
    assertThat(command).contains("--waves B=YEAR,C=YEAR,P=YEAR,none=YEAR");
    assertThat(annals((Object[]) command.split(" ", -1)).status()).isEqualTo(2);

    for (String year : List.of("2001", "2003", "2005", "1999")) {
      command = command.replaceFirst("YEAR", year);
    }
    assertThat(paste(command)).contains("Warnings  none");
    assertThat(placed())
        .containsExactly(
            "demo 1999 1",
            "demo 2001 B 1",
            "demo 2003 C 1",
            "demo 2005 P 1",
            "lpr_adm 2018 1",
            "lpr_diag 2018 1");
    assertThat(parts()).hasSize(6);

    Files.delete(store().resolve("registers.duckdb"));
    text("BMX_C.csv", "seqn,weight", "3,70");
    text("DEMO_D.csv", "seqn,age", "4,60");
    text("lpr2019_diag.csv", "recnum,code,kind", "2,a,b");
    assertThat(offered(build())).endsWith("--waves D=YEAR");
    assertThat(placed()).contains("bmx 2003 C 1", "lpr_diag 2019 1", "demo_d 1");
    assertThat(build()).contains("Warnings  none");
  }

  @Test
  void theCommandTakesNoOtherFileThatHasAWavesNumber() throws IOException {
    text("ESS9e03.csv", "idno,age", "1,30");
    text("ESS10.csv", "idno,age", "2,40");
    text("icd10.csv", "code,text", "A00,cholera");
    text("usu_T120.csv", "codusu,weight", "1,5");
    text("usu_T220.csv", "codusu,weight", "2,6");
    String command = offered(build()).replace("9=YEAR", "9=2018").replace("10=YEAR", "10=2020");
    assertThat(paste(command)).contains("Warnings  none");
    assertThat(placed())
        .containsExactly(
            "ess 2018 9 1", "ess 2020 10 1", "icd10 1", "usu 2020 2020Q1 1", "usu 2020 2020Q2 1");
  }

  @Test
  void aMoveThatCouldNotBePublishedIsFinishedByABuildWithoutInputs() throws Exception {
    text("t_w1.csv", "id", "1");
    text("t_w2.csv", "id", "2");
    build();
    Properties readOnly = new Properties();
    readOnly.setProperty("duckdb.read_only", "true");
    try (Connection reader =
        DriverManager.getConnection(
            "jdbc:duckdb:" + store().resolve("registers.duckdb"), readOnly)) {
      assertThat(reader.isClosed()).isFalse();
      assertThat(tryBuild("--waves", "w1=2001,w2=2002").status()).isEqualTo(1);
    }
    succeeded(annals("build", "-o", store()));
    assertThat(placed()).containsExactly("t 2001 w1 1", "t 2002 w2 1");
  }

  @Test
  void aSourceThatFailsWhileItMovesStaysWhereItWas() throws IOException {
    text("t_w1.csv", "id,n", "1,1");
    text("t_w2.csv", "id,n", "2,2");
    build();
    bytes("t_w2.csv", new byte[0]);
    assertThat(tryBuild("--waves", "w1=2001,w2=2002").status()).isEqualTo(1);
    assertThat(placed()).containsExactly("t 2001 w1 1", "t_w2 1");
  }

  @Test
  void yearsOfTwoDigitsAndRenamedFilesAreMendedForLaterFilesToo() throws IOException {
    text("bef18.csv", "a,b,c,d", "1,2,3,4");
    text("bef19.csv", "a,b,c,d", "5,6,7,8");
    paste(offered(build()));
    text("bef20.csv", "a,b,c,d", "9,6,7,8");
    text("people2021.csv", "a,b,c,d", "9,9,7,8");
    paste(offered(build()));
    text("people2022.csv", "a,b,c,d", "9,9,9,8");
    assertThat(build()).contains("Warnings  none");
    assertThat(placed())
        .containsExactly("bef 2018 1", "bef 2019 1", "bef 2020 1", "bef 2021 1", "bef 2022 1");
  }

  @Test
  void sheetsNamedByYearGiveTheYearAndNextYearsWorkbookFollows() throws IOException {
    workbook("2017-2018 counts.xlsx", "2018", "2017", "Notes");
    String first = build();
    assertThat(placed()).containsExactly("counts 2018 1");
    assertThat(paste(offered(first))).contains("Warnings  none");
    workbook("2017-2019 counts.xlsx", "2019", "2018", "2017", "Notes");
    assertThat(build()).contains("Warnings  none");
    assertThat(query("select year, label from counts order by year"))
        .containsExactly("2017|of 2017", "2018|of 2018", "2019|of 2019");
    assertThat(parts()).hasSize(3);

    succeeded(annals("verify", store()));
    succeeded(
        annals(
            "remove", store(), "counts", "--source", raw().resolve("2017-2019 counts.xlsx/2019")));
    assertThat(parts()).hasSize(2);
  }

  @Test
  void aWorkbookGivesWayToItsSheets() throws IOException {
    workbook("sales2020.xlsx", "Read me", "Enero", "Febrero", "Marzo");
    workbook("staff2020.xlsx", "Sheet1");
    assertThat(paste(offered(build()))).contains("Warnings  none");
    assertThat(placed())
        .containsExactly(
            "sales 2020 202001 1", "sales 2020 202002 1", "sales 2020 202003 1", "staff 2020 1");
  }

  @Test
  void monthsInDoubtAreSettledByTheFlag() throws IOException {
    text("GEIH Enero 2025/Ocupados.csv", "id", "1");
    text("GEIH Junio 2025/Ocupados.csv", "id", "2");
    text("December_2023/t_adm.csv", "id", "1");
    text("March_2024/t_adm.csv", "id", "1", "2");
    String first = build();
    assertThat(first).contains("dated folders of t_adm");
    assertThat(paste(offered(first))).contains("Warnings  none");
    text("GEIH Enero 2026/Ocupados.csv", "id", "1");
    build();
    assertThat(placed())
        .containsExactly(
            "ocupados 2025 202501 1",
            "ocupados 2025 202506 1",
            "ocupados 2026 202601 1",
            "t_adm 1",
            "t_adm 1");
  }

  @Test
  void aPlanSetsPeriodsAndSheetsAndWhatItLeavesOutStaysOut() throws IOException {
    workbook("book2020.xlsx", "people", "homes", "cars");
    text("a2020.csv", "id", "1");
    text("junk.csv", "id", "1");
    Path plan = folder.resolve("plan.csv");
    String head = "source,register,year,period,sheet\n";
    String book = raw().resolve("book2020.xlsx").toString();
    Files.writeString(
        plan, head + book + ",people,2020,,\n" + raw().resolve("a2020.csv") + ",a,2020,spring,\n");
    succeeded(annals("build", "--plan", plan, "-o", store()));
    Files.writeString(plan, head + book + ",homes,2020,,homes\n");
    assertThat(succeeded(annals("build", "--plan", plan, "-o", store())))
        .contains("Warnings  none");

    text("a2021.csv", "id", "2");
    assertThat(build()).contains("1 new, 3 unchanged", "a plan left these out");
    assertThat(placed())
        .containsExactly("a 2020 spring 1", "a 2021 1", "homes 2020 1", "people 2020 1");
    assertThat(tryBuild("--dry-run", "--format", "csv").out())
        .contains(
            "book2020.xlsx,homes,2020,unchanged,,homes", "a2020.csv,a,2020,unchanged,spring,");
    succeeded(annals("build", raw().resolve("junk.csv"), "-o", store()));
    assertThat(placed()).contains("junk 1");
  }

  @Test
  void foldersThatAreTheDataSetAndNamesInADosCodePage() throws IOException {
    byte[] part = Files.readAllBytes(parquet("year/bef_2019/part-0.parquet", "select 1 as id"));
    bytes("year/bef_2020/part-0.parquet", part);
    bytes("spark2019.parquet/part-00000-7c1d2011-aa3e-4b0c-9f1e-2a51c0de2018-c000.parquet", part);
    bytes("spark2019.parquet/_SUCCESS", new byte[0]);
    bytes("hive/year=2019/000000_0", part);
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(archive, Charset.forName("IBM850"))) {
      for (String name : List.of("l\u00f8n2020.csv", "l\u00e5n2020.csv")) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write("id\n1\n".getBytes(StandardCharsets.UTF_8));
      }
    }
    bytes("download.zip", archive.toByteArray());
    assertThat(build()).contains("Warnings  none").doesNotContain("other kinds");
    assertThat(placed())
        .containsExactly(
            "bef 2019 1",
            "bef 2020 1",
            "hive 2019 1",
            "l\u00e5n 2020 1",
            "l\u00f8n 2020 1",
            "spark 2019 1");
    succeeded(annals("verify", store()));

    Files.delete(raw().resolve("hive/year=2019/000000_0"));
    parquet("hive/year=2019/part-00000.parquet", "select 2 as id");
    assertThat(build()).contains("has new files, and has lost 1 file");
  }
}

package dev.annals.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Small collections that are named and saved as publishers do it. */
class PublishersHabitsTest extends PlacingWorkspace {

  private void table(String name, int id) throws IOException {
    bytes(name, ("id,age,sex,pay\n" + id + ",40,1,300\n").getBytes(UTF_8));
  }

  private void extract(String name, int rows, String stamp) throws IOException {
    String text =
        IntStream.range(0, rows)
            .mapToObj(n -> n + "," + LocalDate.of(2015, 1, 1).plusDays(10L * n) + "," + stamp)
            .collect(joining("\n", "id,died,drawn\n", "\n"));
    bytes(name, text.getBytes(UTF_8));
  }

  @Test
  void aRevisedFileIsAVersion() throws IOException {
    table("c2018_a.csv", 1);
    table("c2018_a_rv.csv", 2);
    assertThat(offered(build("--dry-run"))).contains("--version-pattern");
  }

  @Test
  void theNextWaveIsNotTakenForAYear() throws IOException {
    table("ESS10.csv", 1);
    build("--waves", "10=2020");
    table("ESS11.csv", 2);
    assertThat(offered(build())).endsWith("--waves 11=YEAR");
  }

  @Test
  void numberedWavesAreNoMonths() throws IOException {
    table("ESS10.csv", 1);
    table("ESS11.csv", 2);
    table("ESS12.csv", 3);
    assertThat(build("--waves", "10=2020,11=2021,12=2022"))
        .doesNotContain("there is no source for");
  }

  @Test
  void aNameMayEndInASpace() throws IOException {
    assumeTrue(File.separatorChar == '/');
    table("llcp2019.csv ", 1);
    build();
    assertThat(placed()).containsExactly("llcp 2019 1");
  }

  @Test
  void theFilesOfStatesBecomeOneRegister() throws IOException {
    table("2018/psam_p06.csv", 1);
    table("2018/psam_p36.csv", 2);
    String command = offered(build());
    table("2019/psam_p06.csv", 3);
    paste(command);
    assertThat(placed()).containsExactly("psam_p 2018 1", "psam_p 2018 1", "psam_p 2019 1");
  }

  @Test
  void theTableBehindACoverIsOffered() throws IOException {
    workbook("deaths2018.xlsx", "Cover sheet", "Notes", "Table 1");
    paste(offered(build()));
    assertThat(query("select label from deaths")).containsExactly("of Table 1");
  }

  @Test
  void aRowOfUnitsIsLeftOutOfItsFileAlone() throws IOException {
    String rows = "a,1.5,3\nb,2.5,4\nc,3.5,5\n";
    bytes("air2018.csv", ("site,temp,rain\n,degC,mm\n" + rows).getBytes(UTF_8));
    bytes("air2019.csv", ("site,temp,rain\nd,NA,NA\n" + rows).getBytes(UTF_8));
    paste(offered(build()));
    assertThat(query("select count(*), sum(temp), sum(rain) from air"))
        .containsExactly("7|15.0|24");
  }

  @Test
  void theDateOfAnExtractDoesNotHideThatFilesAreCumulative() throws IOException {
    extract("dod2021.csv", 40, "2022-03-01");
    extract("dod2022.csv", 60, "2023-03-01");
    assertThat(offered(build())).endsWith("--cumulative dod");
  }
}

package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.jooq.impl.DSL.inline;

import dev.annals.Annals;
import dev.annals.CheckResult;
import dev.annals.Finding;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.testing.SimulatedPopulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CheckTest extends CommandWorkspace {
  @Test
  void theFiveErrorsOfADeliveryAreFoundAndCanBeAccepted() throws IOException {
    Files.createDirectories(raw());
    try (DuckDbSession session = DuckDbOpener.inMemory(null)) {
      SimulatedPopulation.create(session, 7, 500);
      session.execute(
          """
          update ind set INDKOMST = 100 * INDKOMST where y = 2013;
          delete from ind where y = 2016 and hash(PNR) % 10 < 6;
          insert into bef from bef where y = 2012 order by PNR limit 20;
          update bef set PNR = reverse(PNR) where y = 2017;
          delete from lpr where y > 2012 or period = '2011Q3'
          """);
      deliver(session, "bef", "y");
      deliver(session, "ind", "y");
      deliver(session, "lpr", "period");
    }
    assertThat(build()).contains("ind: 2016 has", "no source for 2011Q3", "annals check");
    Ran undeclared = annals("check", store(), "--format", "csv");
    assertThat(undeclared.status()).isZero();
    assertThat(undeclared.out().lines().map(line -> line.replaceFirst("^(([^,]*,){5}).*", "$1")))
        .containsExactly(
            "register,year,period,uniname,check,",
            "lpr,2011,2011Q3,,gap,",
            "ind,2016,,,rows,",
            "bef,2017,,PNR,identifiers,",
            "ind,2013,,INDKOMST,scale,");
    assertThat(annals("check", store(), "lpr", "--strict").status()).isOne();

    succeeded(annals("dictionary", "key", store(), "bef", "PNR"));
    Ran keyed = annals("check", store(), "bef");
    assertThat(keyed.status()).isOne();
    assertThat(keyed.out())
        .containsPattern("2012 +PNR +key +20 values occur more than once, in 40 rows");

    succeeded(annals("check", store(), "bef", "--accept", "--note", "Asked for again"));
    assertThat(succeeded(annals("check", store(), "bef", "--strict")))
        .contains("beside 2 accepted");
    assertThat(Annals.check(store(), "bef").accepted())
        .extracting(Finding::acceptedNote)
        .containsOnly("Asked for again");
    assertThat(annals("check", store(), "bef", "--forget").status()).isOne();
    assertThat(Annals.check(store(), "bef").accepted()).isEmpty();
  }

  @Test
  void declaredChecksCountAndExportTheRowsThatFail() throws IOException {
    text("bef2020.csv", "pnr,born", "0101,1990", "0102,2030", "0102,1991", ",1992");
    text("ind2020.csv", "id,pay", "101,5", "102,6", "103,7", ",8");
    build();
    Annals.dictionary(store(), "bef").setKey(List.of("pnr"));
    succeeded(annals("dictionary", "rule", store(), "bef", "early", "born <= year"));
    succeeded(annals("dictionary", "link", store(), "ind", "id", "BEF.pnr"));
    assertThat(annals("dictionary", "link", store(), "ind", "id", "bef.pnt").err())
        .contains("Did you mean PNR?");
    Annals.dictionary(store(), "bef").rename("PNR", "PERSON");
    assertThat(query("select * from dictionary.links")).containsExactly("ind|ID|bef|PERSON");

    CheckResult result = Annals.check(store());
    assertThat(result.failed()).isTrue();
    assertThat(result.findings())
        .extracting(Finding::check, Finding::year, Finding::failingRows)
        .containsExactly(tuple("key", 2020, 3L), tuple("early", 2020, 1L), tuple("link", 2020, 1L));
    assertThat(failing("bef", "key", "BORN"))
        .containsExactlyInAnyOrder("BORN", "2030", "1991", "1992");
    assertThat(failing("bef", "early", "BORN")).containsExactly("BORN", "2030");
    assertThat(failing("ind", "link", "PAY")).containsExactly("PAY", "7");

    // More failures than were accepted are new, and a later year of the target mends the link.
    Annals.dictionary(store(), "bef").accept(result.findings(), "");
    text("bef2020.csv", "pnr,born", "0101,2031", "0102,2030", "0102,1991", ",1992");
    text("bef2021.csv", "pnr,born", "0103,1990");
    build();
    assertThat(Annals.check(store()).findings())
        .extracting(Finding::check)
        .containsExactly("early");
  }

  @Test
  void keptFiguresSpareThePartsUntilTheDictionaryChangesTheirValues() throws IOException {
    for (int year = 2018; year <= 2020; year++) {
      String code = year == 2020 ? "7" : "2";
      parquet(
          "t" + year + ".parquet",
          "select if(range % 2 = 0, 1, " + code + ") as sex from range(200)");
    }
    build();
    assertThat(Annals.check(store()).findings())
        .extracting(Finding::check)
        .containsExactly("codes");

    // The part's cells are spoilt and its footer is not, so that reading its rows would fail.
    Path part = store().resolve("t/year=2018/part-0.parquet");
    byte[] bytes = Files.readAllBytes(part);
    FileTime modified = Files.getLastModifiedTime(part);
    byte[] spoilt = bytes.clone();
    Arrays.fill(spoilt, 4, 40, (byte) 0xff);
    Files.setLastModifiedTime(Files.write(part, spoilt), modified);
    assertThat(Annals.check(store()).findings()).hasSize(1);
    Files.setLastModifiedTime(Files.write(part, bytes), modified);

    query("insert into dictionary.recodes values ('t', 'SEX', '2020', '7', '2')");
    build();
    assertThat(Annals.check(store()).findings()).isEmpty();
    succeeded(annals("remove", store(), "t"));
    assertThat(files(store().resolve(".annals/figures"))).isEmpty();
  }

  @Test
  @Tag("acceptance")
  void theTopCodeOfNhanesIsFound() throws IOException {
    List<String> plan = new ArrayList<>(List.of("source,register,year"));
    for (int wave = 0; wave < 9; wave++) {
      Path file = shared("collections/nhanes/DEMO_" + (char) ('B' + wave) + ".xpt.gz");
      plan.add(file + ",demo," + (2001 + 2 * wave));
    }
    Path file = Files.write(folder.resolve("plan.csv"), plan);
    succeeded(annals("build", "--plan", file, "-o", store()));
    assertThat(Annals.check(store()).findings())
        .noneMatch(finding -> finding.check().equals("gap") || "SEQN".equals(finding.uniname()))
        .filteredOn(finding -> "RIDAGEYR".equals(finding.uniname()))
        .extracting(Finding::year, Finding::check)
        .containsExactly(tuple(2007, "top-code"));
  }

  @Test
  @Tag("acceptance")
  void theScaleOfHappinessIn2020IsFound() {
    succeeded(annals("build", shared("collections/happiness"), "--register", "whr", "-o", store()));
    assertThat(Annals.check(store()).findings())
        .filteredOn(finding -> finding.check().equals("scale"))
        .allMatch(finding -> Objects.equals(finding.year(), 2020))
        .extracting(Finding::uniname)
        .contains("HEALTHY LIFE EXPECTANCY");
  }

  private List<String> failing(String register, String check, String column) throws IOException {
    Path file = folder.resolve(check + ".csv");
    succeeded(
        annals("export", store(), register, "--failing", check, "--columns", column, "-o", file));
    return Files.readAllLines(file);
  }

  /** Writes a table as a file for each value of a column. */
  private void deliver(DuckDbSession session, String table, String by) {
    for (String name :
        session.list(
            DSL.raw("select distinct " + by + " from " + table), row -> row.getString(1))) {
      session.execute(
          "copy (select columns(lambda c: c not in ('y', 'period')) from {0} where {1} = {2}) to"
              + " {3}",
          DSL.name(table),
          DSL.name(by),
          inline(name),
          inline(raw().resolve(table + name + ".csv").toString()));
    }
  }
}

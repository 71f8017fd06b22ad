package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.testing.DtaBuilder;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyTest extends CommandWorkspace {

  private Ran verify() {
    return annals("verify", store(), "--format", "csv");
  }

  private Path part(int year) {
    return store().resolve("t/year=" + year + "/part-0.parquet");
  }

  /** Writes a file again with other cells, with or without Annals' provenance. */
  private static void alter(Path file, String select, boolean keepFooter) throws IOException {
    Path copy = file.resolveSibling("copy");
    String provenance =
        keepFooter
            ? ", kv_metadata {annals: '"
                + ParquetFooter.read(file).value("annals").orElseThrow().replace("'", "''")
                + "'}"
            : "";
    sql(
        "",
        "copy (select "
            + select
            + " from read_parquet('"
            + file
            + "', hive_partitioning = false)) to '"
            + copy
            + "' (format parquet"
            + provenance
            + ")");
    Files.move(copy, file, StandardCopyOption.REPLACE_EXISTING);
  }

  private void deliverTwice() throws IOException {
    text("t2000.csv", "id,pay", "1,10.5", "2,20.5", "2,20.5");
    text("later/t2000.csv", "id,pay", "2,20.5", "3,30.5");
    build();
  }

  @Test
  void everyKindOfSourceIsVerifiedAndSasByParso() throws IOException {
    deliverTwice();
    sas(
        "t2001.sas7bdat",
        new SasWriter()
            .number("pay")
            .number("day", "DATE")
            .number("at", "DATETIME")
            .number("clock", "TIME")
            .text("id", 4)
            .row(1e-15, 2_124_799, 1.5, 3600.25, "æ")
            .row(1e-305, 'A', null, null, "")
            .row(0, 0, 0, 0, "x")
            .deleted()
            .row(3.000000000000004, -1, -1, 0, " y"));
    bytes(
        "t2002.dta",
        new DtaBuilder(118, ByteOrder.BIG_ENDIAN).column("pay", "float", "").row(1.5).bytes());
    build("--infer", "readr");
    Ran ran = verify();
    assertThat(succeeded(ran))
        .contains(
            "t,2000,3,verified,annals",
            "t,2001,3,verified,parso",
            "t,2002,1,verified,annals",
            "verified 4 of 4 sources")
        .doesNotContain("warning");
  }

  @Test
  void aFileThatParsoCannotReadIsNamed() throws IOException {
    sas(
        "t2000.sas7bdat",
        new SasWriter()
            .shortTextLength()
            .number("a_long_name")
            .text("another_long_name", 4)
            .row(1, "x"));
    build();
    assertThat(succeeded(verify()))
        .contains(
            "verified,annals", "parso cannot read it, so it was checked with Annals' own decoder");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void oneAlteredCellFailsWithItsPartAndColumn(boolean keepFooter) throws IOException {
    deliverTwice();
    alter(part(2000), "* replace (case when id = 3 then 30.6 else pay end as pay)", keepFooter);
    Ran ran = verify();
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err())
        .contains("the part t 2000 is not sound: it differs from its sources in column pay.");
    assertThat(ran.out()).doesNotContain("verified");
  }

  @Test
  void cellsThatChangePlacesAreFound() throws IOException {
    text("t2000.csv", "id,pay", "1,1", "2,2");
    build();
    alter(part(2000), "* replace (3 - pay as pay)", true);
    assertThat(verify().err()).contains("in column pay.");
  }

  @Test
  void damageIsFoundWhenTheSourcesAreGone() throws IOException {
    Path source =
        parquet("t2000.parquet", "select range as id, hash(range) as pay from range(1000)");
    build();
    Files.delete(source);
    assertThat(succeeded(verify())).contains("t2000.parquet is gone", "verified 0 of 1 source");

    byte[] bytes = Files.readAllBytes(part(2000));
    bytes[
            (int)
                    ParquetFooter.read(part(2000))
                        .metadata()
                        .getRow_groups()
                        .get(0)
                        .getColumns()
                        .get(1)
                        .getMeta_data()
                        .getData_page_offset()
                + 500] ^=
        1;
    Files.write(part(2000), bytes);
    Ran ran = verify();
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains("the part t 2000 is not sound: the bytes of its column pay");
  }

  @Test
  void aChangedSourceAndALostPartAndALostCopyEachFail() throws IOException {
    deliverTwice();
    text("t2001.csv", "id", "1");
    text("t2002.csv", "id", "1");
    text("t2003.csv", "id", "1");
    build();
    text("t2001.csv", "id", "2");
    Files.delete(part(2002));
    Files.write(part(2003), new byte[99]);
    FolderRemoval.delete(store().resolve(".annals/deliveries"));
    Ran ran = verify();
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err())
        .contains(
            "t2001.csv: it has changed since",
            "the part t 2002 is missing",
            "the part t 2003 is not sound",
            "its whole copy in the store");
  }

  @Test
  @Tag("acceptance")
  void thePublicSasFilesAreVerified() {
    annals("convert", shared("corpus/sas"), "-o", store(), "--exclude", "[c-l]*");
    assertThat(succeeded(verify())).contains("verified,parso");
  }

  @Test
  void aBuildDoesNotJoinADeliveryToADamagedPart() throws IOException {
    Path source = text("t2000.csv", "id,pay", "1,10.5");
    build();
    Files.delete(source);
    alter(part(2000), "* replace (10.6::double as pay)", true);
    text("later/t2000.csv", "id,pay", "2,20.5");
    Ran ran = tryBuild();
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains("part-0.parquet is not sound", "from a backup");
    assertThat(verify().status()).isEqualTo(1);
  }

  @Test
  void damageToADeliveryThatWasSetAsideIsFoundWithoutItsSource() throws IOException {
    deliverTwice();
    Files.delete(raw().resolve("t2000.csv"));
    Files.delete(raw().resolve("later/t2000.csv"));
    succeeded(verify());
    Path deliveries = store().resolve(".annals/deliveries");
    alter(deliveries.resolve(files(deliveries).get(0)), "* replace (pay + 1 as pay)", false);
    assertThat(verify().err()).contains("its whole copy in the store", "is not sound");
    assertThat(annals("build", "-o", store(), "--duplicates", "keep").err())
        .contains("is not sound");
    assertThat(query("select count(*) from t")).containsExactly("4");
  }

  @Test
  void aSourceThatChangedUnderItsOldTimeGetsAdviceThatWorks() throws IOException {
    Path source = text("t2000.csv", "id", "1");
    FileTime time = Files.getLastModifiedTime(source);
    build();
    Files.setLastModifiedTime(text("t2000.csv", "id", "2"), time);
    assertThat(verify().err()).contains("give it a new time");
    Files.setLastModifiedTime(source, FileTime.fromMillis(time.toMillis() + 5000));
    build();
    assertThat(query("select id from t")).containsExactly("2");
  }
}

package dev.annals.tests;

import static dev.annals.internal.source.read.SampleFileFixture.sample;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** R, Feather, .xls and the compressions, from a folder to a register. */
class PublishedFormatsTest extends CommandWorkspace {
  private interface Compressor {
    OutputStream around(OutputStream out) throws IOException;
  }

  /** Writes the header and the row as two streams, as parallel compressors do. */
  private byte[] compressed(Compressor compressor) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String line : List.of("id,town\n", "1,Tromsø\n")) {
      try (OutputStream out = compressor.around(bytes)) {
        out.write(line.getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @Test
  void everyCompressionIsReadWholeOrRefused() throws IOException {
    Map<String, byte[]> files =
        Map.of(
            "2001.csv.bz2", compressed(BZip2CompressorOutputStream::new),
            "2002.csv.XZ", compressed(XZCompressorOutputStream::new),
            "2003.csv.zst", compressed(ZstdOutputStream::new));
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      bytes("t" + file.getKey(), file.getValue());
      bytes("cut" + file.getKey(), Arrays.copyOf(file.getValue(), file.getValue().length - 5));
    }
    assertThat(tryBuild().err().lines().filter(line -> line.contains("cut short"))).hasSize(3);
    assertThat(query("select year, town from t order by year"))
        .containsExactly("2001|Tromsø", "2002|Tromsø", "2003|Tromsø");
  }

  @Test
  void anAnalystsCopiesDoNotReplaceASource() throws IOException {
    text("bef2019.csv", "id", "7");
    build();
    bytes("bef2019.rds", sample("gzip.rds"));
    bytes("bef2019.feather", sample("r.feather"));
    bytes("bef2019.dta.zst", compressed(ZstdOutputStream::new));
    bytes(".RData", sample("workspace.RData"));
    assertThat(build())
        .contains("bef2019.rds was not read", "bef2019.dta.zst was not read")
        .doesNotContain("better-typed");
    assertThat(query("select id from bef")).containsExactly("7");
    assertThat(parts()).hasSize(1);
  }

  @Test
  void everyDataFrameOfAWorkspaceCanBeASource() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new XZCompressorOutputStream(packed)) {
      out.write(sample("workspace.RData"));
    }
    bytes("work2019.RData", packed.toByteArray());
    build("--sheet", "all");
    assertThat(parts()).hasSize(2);
  }

  @Test
  void binaryCellsAreTheTextThatTheySpell() throws IOException {
    parquet("t2019.parquet", "select unnest([encode('Tromsø'), 'Troms\\xF8'::blob]) as town");
    parquet("t2020.parquet", "select 'Tromsø' as town");
    assertThat(build()).doesNotContain("kept as character");
    assertThat(query("select town, count(*) from t group by all order by 2"))
        .containsExactly("Troms\\xF8|1", "Tromsø|2");
  }

  @Test
  @Tag("acceptance")
  void theHouseholdSurveyOfArgentinaHasItsWeightsAndLevels() {
    succeeded(
        annals(
            "build",
            shared("collections/eph/toybase_hogar_2016_04.rda"),
            shared("collections/eph/toybase_individual_2016_03.rda"),
            shared("collections/eph/toybase_individual_2016_04.rda"),
            "-o",
            store()));
    String figures = "select count(*), sum(PONDERA), min(MAS_500), max(MAS_500) from ";
    assertThat(query(figures + "toybase_hogar")).containsExactly("2000|933947|N|S");
    assertThat(query(figures + "toybase_individual group by TRIMESTRE order by TRIMESTRE"))
        .containsExactly("2000|937869|N|S", "2000|929754|N|S");
  }

  @Test
  void theWorkbooksOfReadxlHaveTheirShapes() {
    succeeded(annals("build", shared("collections/xls"), "-o", store()));
    assertThat(query("select count(*), sum(hp) from datasets")).containsExactly("32|4694");
    assertThat(
            query(
                "select count(*) from (describe select * exclude (year, source_file) from"
                    + " datasets)"))
        .containsExactly("11");
    assertThat(query("select count(*) from \"type-me\"")).containsExactly("10");
    assertThat(
            query(
                "select count(*) from (describe select * exclude (year, source_file) from"
                    + " \"type-me\")"))
        .containsExactly("2");
  }
}

package dev.annals.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.Summary;
import dev.annals.testing.SasWriter;
import dev.annals.tests.CommandWorkspace.Ran;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FaultTest extends CommandWorkspace {

  private static SasWriter thousandRows(SasWriter.Packing packing) {
    SasWriter writer =
        new SasWriter()
            .layout(64, ByteOrder.LITTLE_ENDIAN, packing)
            .number("i")
            .number("d", "DATE")
            .text("s", 20)
            .labelled("Text");
    IntStream.range(0, 1000).forEach(i -> writer.row(i, i, "row " + i));
    return writer;
  }

  @Test
  void eachBadFileGetsOneMessageAndLeavesNoPart() throws IOException {
    byte[] sas = Files.readAllBytes(sas("good2000.sas7bdat", thousandRows(SasWriter.Packing.NONE)));
    byte[] parquet =
        Files.readAllBytes(parquet("good2001.parquet", "select range as i from range(1000)"));
    Map<Path, String> causes = new LinkedHashMap<>();
    causes.put(bytes("good2002.sas7bdat", Arrays.copyOf(sas, sas.length - 4096)), "cut short");
    causes.put(bytes("a.sas7bdat", Arrays.copyOf(sas, sas.length - 1)), "cut short");
    causes.put(bytes("b.sas7bdat", Arrays.copyOf(sas, 100)), "cut short");
    causes.put(
        bytes("c.sas7bdat", Arrays.copyOf(Arrays.copyOf(sas, sas.length - 4096), sas.length)),
        "it says that it has 1,000 rows, but");
    causes.put(bytes("d.parquet", Arrays.copyOf(parquet, parquet.length - 20)), "cut short");
    causes.put(text("e.csv", "a,b,c", "1,2,3", "4,5"), "line 3 has 2 cells");
    causes.put(
        bytes("f.csv", "a,b\n1,\"x\n2,y".getBytes(UTF_8)),
        "line 2 opens a quote that is never closed");
    causes.put(bytes("g.sas7bdat", new byte[0]), "the file is empty");
    causes.put(bytes("h.csv", new byte[0]), "the file is empty");
    causes.put(bytes("i.parquet", new byte[0]), "the file is empty");
    causes.put(text("j.csv", "", " "), "the file is empty");
    causes.put(
        text("k.sas7bdat", "a,b", "1,2"), "its name says that it is a SAS file, but it is not");
    causes.put(bytes("l.csv", sas), "but it is a SAS file");
    causes.put(bytes("m.sas7bdat", parquet), "but it is a Parquet file");
    causes.put(text("n.csv", "<!DOCTYPE html>", "<p>Log in</p>"), "but it is a web page");
    causes.put(bytes("o.csv", new byte[5000]), "not a text table");

    Ran ran = tryBuild();

    assertThat(ran.status()).isEqualTo(1);
    causes.forEach(
        (file, cause) ->
            assertThat(ran.err().lines().filter(line -> line.contains(file.toString())))
                .singleElement()
                .asString()
                .startsWith("error: ")
                .contains(cause));
    assertThat(ran.all()).doesNotContain("Exception", "\tat ");
    assertThat(files(store()))
        .filteredOn(
            name ->
                !name.matches(
                    ".annals/(logs/.*|views/.*|settled.json|last-build.json)|annals.(R|py)"))
        .containsExactly(
            ".annals/lock",
            "good/year=2000/part-0.parquet",
            "good/year=2001/part-0.parquet",
            "registers.duckdb");
    assertThat(query("select count(*) from good")).containsExactly("2000");
  }

  @ParameterizedTest
  @EnumSource(SasWriter.Packing.class)
  void aDamagedSasFileGivesAllItsRowsOrAClearRefusal(SasWriter.Packing packing) throws IOException {
    byte[] whole =
        Files.readAllBytes(thousandRows(packing).write(folder.resolve("whole.sas7bdat")));
    Random random = new Random(packing.ordinal());
    for (int i = 0; i < 100; i++) {
      byte[] damaged = whole.clone();
      for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
        int[] places = {
          190 + random.nextInt(30),
          1024 + 4096 * random.nextInt(5) + 24 + random.nextInt(120),
          1024 + 2700 + random.nextInt(700),
          random.nextInt(whole.length)
        };
        damaged[places[random.nextInt(places.length)]] = (byte) random.nextInt();
      }
      bytes("t" + i + ".sas7bdat", damaged);
    }
    Summary summary = Annals.convert(List.of(raw()), store(), BuildOptions.defaults());
    assertThat(summary.sources())
        .isNotEmpty()
        .allSatisfy(source -> assertThat(source.rows()).isEqualTo(1000));
    assertThat(summary.failures())
        .isNotEmpty()
        .allSatisfy(
            failure ->
                assertThat(failure.message()).doesNotContain("unexpected", "Exception", "Error"));
    assertThat(parts()).hasSize(100 - summary.failures().size());
  }

  @Test
  void aSourceThatBreaksKeepsItsEarlierRows() throws IOException {
    text("t2020.csv", "a,b", "1,2");
    build();
    text("t2020.csv", "a,b", "1,2", "3");
    assertThat(tryBuild().status()).isEqualTo(1);
    assertThat(query("select a, b from t")).containsExactly("1|2");
  }

  @Test
  void aBadDeliveryDoesNotStopTheOtherOfItsYear() throws IOException {
    text("t2020.csv", "a,b", "1");
    text("later/t2020.csv", "a,b", "1,2");
    assertThat(tryBuild().status()).isEqualTo(1);
    assertThat(query("select a, b, source_file from t")).containsExactly("1|2|t2020.csv");
  }

  @Test
  void parquetWithTextThatIsNotUtf8NamesItsColumn() throws IOException {
    Path file = raw().resolve("t.parquet");
    Files.createDirectories(raw());
    sql("", "copy (select 1 as n, 'Kxge' as town) to '" + file + "' (compression uncompressed)");
    Files.writeString(
        file,
        Files.readString(file, StandardCharsets.ISO_8859_1).replace("Kxge", "Køge"),
        StandardCharsets.ISO_8859_1);
    assertThat(tryBuild().err()).contains("t.parquet: column town holds text that is not UTF-8");
  }

  @Test
  void anInputThatIsMissingOrHoldsNothingFailsWithoutMakingAStore() throws IOException {
    assertThat(tryBuild().err()).contains("raw: no such file or folder");
    text("notes.docx", "x");
    Ran ran = tryBuild();
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains("no source was found", "not read: 1 .docx");
    assertThat(store()).doesNotExist();
  }
}

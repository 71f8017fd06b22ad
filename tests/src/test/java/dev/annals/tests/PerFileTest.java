package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class PerFileTest extends ExportWorkspace {

  private Path out() {
    return folder.resolve("out");
  }

  private Ran perFile(Object... arguments) {
    return annals(
        Stream.concat(Stream.of("convert", "--per-file"), Stream.of(arguments)).toArray());
  }

  @Test
  void eachSourceKeepsItsOwnColumnsAndItsFolder() throws IOException {
    text("t2020.csv", "Year,source_file,kom", "1999,x,05");
    parquet(
        "later/t2020.parquet", "select {'a': [1, 2], 'b': 'x'} as year, map {'k': 1} as m, 3 as n");
    assertThat(succeeded(perFile(raw(), "-o", out()))).doesNotContain("warning");

    assertThat(files(out())).containsExactly("later/t2020.parquet", "t2020.parquet");
    assertThat(sql("", "select t::varchar from '" + out() + "/t2020.parquet' t"))
        .containsExactly("{'Year': 1999, 'source_file': x, 'kom': 05}");
    assertThat(sql("", "select t::varchar from '" + out() + "/later/t2020.parquet' t"))
        .containsExactly("{'year': {'a': [1, 2], 'b': x}, 'm': {k=1}, 'n': 3}");
  }

  @Test
  void readingOptionsApplyAndABadSourceStopsNoOther() throws IOException {
    bytes("towns.csv", "By;N\nKøge;1,5\n".getBytes(StandardCharsets.ISO_8859_1));
    text("broken.sas7bdat", "not SAS");
    Ran ran = perFile(raw(), "-o", out(), "--to", "tsv", "--encoding", "latin1", "--lower-names");
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains("broken.sas7bdat: ", "wrote 1 file");
    assertThat(files(out())).containsExactly("towns.tsv");
    assertThat(Files.readString(out().resolve("towns.tsv")))
        .isEqualTo("\"by\"\tn\n\"Køge\"\t1.5\n");
  }

  @Test
  void twoSourcesNeverShareAnOutput() throws IOException {
    Ran ran =
        perFile(
            text("a/t.csv", "a", "1"),
            text("b/T.csv", "a", "2"),
            text("u.csv", "a", "3"),
            "-o",
            out(),
            "--overwrite");
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains("would be written to");
    assertThat(files(out())).containsExactly("u.parquet");
  }

  @Test
  void noInputIsWrittenOverAndNoOutputWithoutAsking() throws IOException {
    Path source = text("t.csv", "a", "01");
    Path twin = text("u.csv", "a", "02");
    parquet("u.parquet", "select 2 as a");
    assertThat(perFile(raw(), "-o", raw(), "--to", "csv", "--overwrite").err())
        .contains(source + " is one of the inputs", twin + " is one of the inputs");
    assertThat(source).hasContent("a\n01");
    assertThat(twin).hasContent("a\n02");

    Path inside = raw().resolve("excel");
    succeeded(perFile(raw(), "-o", inside, "--to", "xlsx"));
    assertThat(perFile(raw(), "-o", inside, "--to", "xlsx").err()).contains("exists already");
    succeeded(perFile(raw(), "-o", inside, "--to", "xlsx", "--overwrite"));
    assertThat(files(inside)).containsExactly("t.xlsx", "u.xlsx");
    assertThat(sheet(inside.resolve("t.xlsx"))).containsExactly("'a'", "'01'");
  }

  @Test
  void aDryRunAndWrongUsageWriteNothing() throws IOException {
    text("t.csv", "a", "1");
    assertThat(succeeded(perFile(raw(), "-o", out(), "--dry-run"))).contains("t.csv");
    assertThat(perFile(raw(), "-o", out(), "--to", "docx").status()).isEqualTo(2);
    assertThat(perFile(raw(), "-o", out(), "--register", "x").status()).isEqualTo(2);
    assertThat(annals("convert", raw(), "-o", out(), "--to", "csv").err()).contains("--per-file");
    assertThat(out()).doesNotExist();
  }

  @Test
  void anArchiveBecomesAFolder() throws IOException {
    Path archive = Files.createDirectories(raw()).resolve("survey.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (String name : List.of("a/t.csv", "b/t.csv")) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write("a\n1\n".getBytes(StandardCharsets.UTF_8));
      }
    }
    try (OutputStream gzip =
        new GZIPOutputStream(Files.newOutputStream(raw().resolve("u.csv.gz")))) {
      gzip.write("a\n1\n".getBytes(StandardCharsets.UTF_8));
    }
    succeeded(perFile(raw(), "-o", out()));
    succeeded(perFile(archive, "-o", out(), "--to", "csv"));
    assertThat(files(out()))
        .containsExactly(
            "a/t.csv", "b/t.csv", "survey/a/t.parquet", "survey/b/t.parquet", "u.parquet");
  }
}

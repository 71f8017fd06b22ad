package dev.annals.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.DtaBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class ArchiveTest extends CommandWorkspace {
  private static final byte[] ROWS = "a;b\n1;x\n2;y\n".getBytes(UTF_8);

  /** Takes names and their bytes in turn. */
  private static byte[] zip(Object... members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (int i = 0; i < members.length; i += 2) {
        zip.putNextEntry(new ZipEntry((String) members[i]));
        zip.write((byte[]) members[i + 1]);
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  private static byte[] stata() {
    return new DtaBuilder(118, ByteOrder.LITTLE_ENDIAN)
        .column("a", "byte", "")
        .column("b", "str1", "")
        .row(1, "x")
        .row(2, "y")
        .bytes();
  }

  @Test
  void packedFilesGiveTheRowsOfPlainOnes() throws IOException {
    bytes("t2000.TXT", ROWS);
    bytes("t2001.csv.gz", gzip(ROWS));
    bytes("t2002.dta.GZ", gzip(stata()));
    bytes(
        "download.zip",
        zip(
            "data/t2003.csv",
            ROWS,
            "data/t2003.dta",
            stata(),
            "../../t2004.tsv.gz",
            gzip(ROWS),
            "README.txt",
            ROWS,
            "guide.pdf",
            ROWS,
            "__MACOSX/._t2003.csv",
            ROWS));
    bytes("survey_2005.zip", zip("t.csv", ROWS));
    assertThat(build()).contains("6 new", "t2003.csv was not read", "1 .pdf", "1 README.txt");
    assertThat(query("select a, b, count(distinct year) from t group by all order by 1"))
        .containsExactly("1|x|6", "2|y|6");
    assertThat(files(folder)).noneMatch(name -> name.contains("t2004") || name.endsWith(".tmp"));
    assertThat(build()).contains("6 unchanged");
  }

  @Test
  void onlyTheMembersThatChangedAreReadAgain() throws IOException {
    bytes("all.zip", zip("t2000.csv", ROWS, "t2001.csv", ROWS));
    build();
    bytes("all.zip", zip("t2000.csv", ROWS, "t2001.csv", "a;b\n3;z\n".getBytes(UTF_8)));
    assertThat(build()).contains("1 changed, 1 unchanged");
    Files.move(raw().resolve("all.zip"), raw().resolve("renamed.zip"));
    assertThat(build()).contains("2 moved");
    assertThat(query("select count(*) from t")).containsExactly("3");
  }

  @Test
  void aMemberIsNamedAsIfItsArchiveWereAFolder() throws IOException {
    Path archive =
        bytes("all.zip", zip("t2000.csv", "a\nKøge\n".getBytes(ISO_8859_1), "t2001.dta", stata()));
    assertThat(annals("inspect", archive).err())
        .contains("holds several sources", archive.resolve("t2001.dta").toString());
    assertThat(succeeded(annals("inspect", archive.resolve("t2001.dta")))).contains("integer");
    assertThat(tryBuild().err()).contains("--encoding t2000.csv=windows-1252");
    build("--encoding", "all.zip=windows-1252");
    assertThat(query("select a from t where year = 2000")).containsExactly("Køge");
  }

  @Test
  void aDamagedArchiveIsRefused() throws IOException {
    byte[] rows =
        IntStream.range(0, 5000)
            .mapToObj(i -> i + "\n")
            .collect(joining("", "a\n", ""))
            .getBytes(UTF_8);
    byte[] zip = zip("c.csv", rows);
    bytes("a.csv.gz", Arrays.copyOf(gzip(rows), 3000));
    bytes("b.zip", Arrays.copyOf(zip, zip.length - 30));
    zip[3000] ^= 1;
    bytes("c.zip", zip);
    assertThat(tryBuild().err().lines())
        .hasSize(3)
        .allMatch(line -> line.endsWith("the archive is cut short or damaged. Copy it again"));
    assertThat(parts()).isEmpty();
  }

  @Test
  void anArchiveThatClaimsTooMuchIsRefusedUnopened() throws IOException {
    byte[] zip = zip("t.csv", ROWS);
    int directory = new String(zip, ISO_8859_1).indexOf("PK\1\2");
    ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(directory + 24, Integer.MAX_VALUE);
    bytes("t.zip", zip);
    assertThat(tryBuild().err()).contains("expands to more than 1 GiB and 500 times its size");
  }
}

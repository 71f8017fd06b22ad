package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.Summary;
import dev.annals.cli.Main;
import dev.annals.testing.CatalogBuilder;
import dev.annals.testing.DtaBuilder;
import dev.annals.testing.SasWriter;
import dev.annals.testing.SavBuilder;
import dev.annals.testing.SweepSize;
import dev.annals.testing.XptBuilder;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Damaged files of each format that Annals decodes itself, in a process with a small heap. */
class MutationTest extends CommandWorkspace {
  private static final int ROWS = 40;
  private static final int MUTANTS = SweepSize.of(20, 40);

  private Map<String, byte[]> originals() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (int release : List.of(104, 114, 118)) {
      DtaBuilder dta =
          new DtaBuilder(release, ByteOrder.LITTLE_ENDIAN)
              .column("n", "int", "%td")
              .labelled("N", Map.of(1, "one"))
              .column("s", release == 118 ? "strL" : "str9", "");
      IntStream.range(0, ROWS).forEach(i -> dta.row(i, "row " + i));
      files.put("v" + release + ".dta", dta.bytes());
    }
    for (SavBuilder.Compression compression : SavBuilder.Compression.values()) {
      SavBuilder sav =
          new SavBuilder(compression, ByteOrder.BIG_ENDIAN)
              .column("n", 0, 22)
              .labelled("N", Map.of(1, "one"))
              .missing(true, 1, 2)
              .column("s", 12, 1)
              .labelled("S", Map.of("a", "b"));
      IntStream.range(0, ROWS).forEach(i -> sav.row(i * 7, "row " + i));
      files.put(compression + ".sav", sav.bytes());
    }
    XptBuilder xpt = new XptBuilder(8, "T").number("n", "DATE", "N").text("s", 9);
    IntStream.range(0, ROWS).forEach(i -> xpt.row(i, "row " + i));
    files.put("v8.xpt", xpt.bytes());
    files.put(
        "rle.sas7bdat", Files.readAllBytes(sasRows().write(folder.resolve("whole.sas7bdat"))));
    return files;
  }

  private static SasWriter sasRows() {
    SasWriter sas =
        new SasWriter()
            .layout(32, ByteOrder.LITTLE_ENDIAN, SasWriter.Packing.values()[1])
            .number("n", "KIND")
            .text("s", 30);
    IntStream.range(0, ROWS).forEach(i -> sas.row(i, "row " + i));
    return sas;
  }

  /**
   * Zeros are mostly padding, so the bytes around the others are hit. Lengths become huge or
   * negative.
   */
  private static byte[] mutant(byte[] whole, Random random) {
    byte[] damaged = whole.clone();
    for (int hits = 1 + random.nextInt(2); hits > 0; ) {
      int at = random.nextInt(whole.length - 4);
      if (whole[at] != 0 && whole[at] != ' ') {
        damaged[Math.max(0, at + random.nextInt(7) - 3)] =
            (byte) List.of(0x7f, 0xff, 0, random.nextInt()).get(random.nextInt(4)).intValue();
        hits--;
      }
    }
    return damaged;
  }

  @Test
  void aDamagedFileGivesAResultOrAClearRefusal() throws Exception {
    Random random = new Random(Long.getLong("seed", 1));
    int mutants = Integer.getInteger("mutants", MUTANTS);
    byte[] catalog =
        new CatalogBuilder().format("KIND", new TreeMap<>(Map.of(1, "one", 2, "two"))).bytes();
    Map<String, byte[]> originals = originals();
    for (int i = 0; i < mutants; i++) {
      for (Map.Entry<String, byte[]> file : originals.entrySet()) {
        bytes("m" + i + "x" + file.getKey(), mutant(file.getValue(), random));
      }
      sas("c" + i + "/c" + i + ".sas7bdat", sasRows());
      bytes("c" + i + "/formats.sas7bcat", mutant(catalog, random));
    }
    Ran ran =
        ChildJvm.run(
            Main.class, Map.of("JAVA_TOOL_OPTIONS", "-Xmx96m"), "convert", raw(), "-o", store());
    assertThat(ran.out().lines())
        .noneMatch(line -> line.matches(".*(unexpected|Exception|Error|\tat ).*"));
    long refused = ran.out().lines().filter(line -> line.startsWith("error: ")).count();
    assertThat(refused).isPositive();
    assertThat(parts()).hasSize((originals.size() + 1) * mutants - (int) refused);
    assertThat(parts()).filteredOn(part -> part.startsWith("c")).hasSize(mutants);
  }

  @Test
  void aFileThatIsCutShortNeverGivesFewerRows() throws IOException {
    Random random = new Random(1);
    for (Map.Entry<String, byte[]> file : originals().entrySet()) {
      for (int i = 0; i < MUTANTS; i++) {
        int length = file.getValue().length;
        bytes(
            "m" + i + "x" + file.getKey(),
            Arrays.copyOf(
                file.getValue(),
                i < 10
                    ? length - 1 - 8 * i
                    : random.nextInt(length) / (i % 2 == 0 ? 1 : 80) * (i % 2 == 0 ? 1 : 80)));
      }
    }
    Summary summary = Annals.convert(List.of(raw()), store(), BuildOptions.defaults());
    assertThat(summary.sources()).allSatisfy(source -> assertThat(source.rows()).isEqualTo(ROWS));
    assertThat(summary.failures())
        .hasSizeGreaterThan(7 * MUTANTS)
        .allSatisfy(
            failure ->
                assertThat(failure.message()).containsAnyOf("cut short", "empty", "but it is not"));
  }
}

package dev.annals.internal.source.read.r;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.read.SampleFileFixture;
import dev.annals.internal.sql.dictionary.Recode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RDataReadingTest extends SampleFileFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {"gzip", "bzip2", "xz", "zstd", "plain", "version2", "little-endian", "ascii"})
  void everyWayOfSavingGivesTheSameCells(String how) throws IOException {
    assertThat(readSample(how + ".rds")).isEmpty();
    assertThat(typed("id, flag, real, town, note, level, day, \"at\", clock, stay, pay", "t"))
        .containsExactly(
            "INTEGER|BOOLEAN|DOUBLE|VARCHAR|VARCHAR|VARCHAR|DATE|TIMESTAMP|TIME|DOUBLE|DOUBLE",
            "1|true|0.1|Tromsø|a \"b\"\n"
                + "\\ 東|high|2020-02-29|2020-03-01 10:30:00.25|10:30:00|86400.0|10.0",
            "2|null|nan||NA|null|null|null|null|null|99.0",
            "3|false|-inf|null| x |lav ø|1899-06-01|1969-12-31 23:59:59|00:00:01|216000.0|-1.0");
  }

  @Test
  void theCodesOfADurationAreInSecondsAsItsCellsAre() throws IOException {
    assertThat(readSample("coded-times.rds")).isEmpty();
    assertThat(labels()).contains("stay: Duration in seconds {777600=Unknown} [777600]");
  }

  @Test
  void havensLabelsAndMissingCodesCarryOver() throws IOException {
    readSample("gzip.rds");
    assertThat(query("select sex, sex_missing from t"))
        .containsExactly("1.0|null", "2.0|null", "null|U");
    assertThat(labels())
        .containsExactly(
            "stay: Duration in seconds {} []",
            "sex: Sex {1=Male, 2=Female} []",
            "sex_missing: Special missing value of sex {U=Unknown} []",
            "pay: null {99=Refused} [99, " + new Recode.Range(null, "-1").text() + "]",
            "kind: null {a=Apple} []");
  }

  @Test
  void vectorsStoredAsRecipesAreAsRPrintsThem() throws IOException {
    assertThat(new String(sample("recipes.rds"), ISO_8859_1))
        .contains("compact_intseq", "compact_realseq", "wrap_real", "deferred_string");
    assertThat(readSample("recipes.rds")).isEmpty();
    assertThat(query("select coalesce(of_reals, 'NA'), coalesce(of_integers, 'NA') from t"))
        .isEqualTo(new String(sample("recipes.txt"), UTF_8).lines().toList());
    assertThat(query("select down, large::bigint, sorted, codes from t offset 7"))
        .containsExactly("1|3000000007|8.0|108");
  }

  @Test
  void unusualColumnsAreKeptOrNamed() throws IOException {
    assertThat(readSample("odd.rds"))
        .contains(
            "column items could not be read", "local (Europe/Oslo)", "R class yearmon of month");
    assertThat(typed("*", "t"))
        .containsExactly(
            "BIGINT|INTEGER|INTEGER|VARCHAR|TIMESTAMP|TIMESTAMP|DOUBLE|VARCHAR",
            "9007199254740993|1|3|x|2020-03-01 10:30:00|2020-03-01 09:30:00|2020.0|Oslo",
            "null|2|4|y|null|null|2020.5|Bergen");
  }

  @Test
  void aWorkspaceGivesItsDataFramesAndPassesOverCode() throws IOException {
    assertThat(readSample("workspace.RData"))
        .contains("only its data frame first was read, and not second");
    assertThat(query("from t")).containsExactly("1", "2");
    assertThat(read(Map.of("sheet", "second"))).isEmpty();
    assertThat(query("from t")).containsExactly("x");
    bytes("vector.rds", sample("vector.rds"));
    assertThat(refusal()).contains("no data frame", "--exclude");
  }

  @Test
  void unmarkedTextTakesTheEncodingThatIsNamed() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    new RStreamWriter(file).frame(2, row -> "Tromsø".getBytes(ISO_8859_1));
    bytes("t.rds", file.toByteArray());
    assertThat(refusal()).contains("text in row 1 is not UTF-8", "--encoding");
    assertThat(read(Map.of("encoding", "windows-1252"))).isEmpty();
    assertThat(query("select distinct text from t")).containsExactly("Tromsø");
  }

  @Test
  void rowsStayTogetherAcrossSlices() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    new RStreamWriter(file).frame(130_000, row -> Integer.toString(row).getBytes(UTF_8));
    bytes("t.rds", file.toByteArray());
    read();
    assertThat(
            query(
                "select count(*) from t where text = rowid::varchar and level = (129999 -"
                    + " rowid)::varchar"))
        .containsExactly("130000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain.rds", "recipes.rds", "workspace.RData", "xz.rds"})
  void damageIsRefused(String name) throws IOException {
    survivesDamage(name);
  }

  @Test
  void limitsHoldUnderASmallHeap(@TempDir Path folder) throws Exception {
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                RSmallHeapTrial.class.getName(),
                folder.resolve("t.rds").toString())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(java.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly(
            "400000 rows",
            "its objects are nested more than the 1,000 levels that Annals reads",
            "it holds no data frame. Pass it over with --exclude",
            "the file is cut short, or damaged. Copy it again");
  }
}

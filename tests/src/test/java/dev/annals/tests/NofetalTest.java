package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.DictionaryEditor;
import dev.annals.testing.EditedWorkbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("acceptance")
class NofetalTest extends CommandWorkspace {

  @Test
  void twentyFiveYearsOfCsvBecomeOneRegister() throws IOException {
    Ran first = annals("build", shared("nofetal/csv"), "-o", store());
    assertThat(first.status()).isEqualTo(1);
    assertThat(query("select count(distinct year), max(year) from nofetal"))
        .containsExactly("24|2021");

    String offered =
        first
            .err()
            .lines()
            .filter(line -> line.contains("To add it: annals "))
            .findAny()
            .orElseThrow();
    assertThat(offered).endsWith("--encoding nofetal2022.csv=windows-1252");
    assertThat(succeeded(annals((Object[]) offered.replaceFirst(".*: annals ", "").split(" "))))
        .contains("2,500 rows, 75 variables, 0 invalid cells");

    assertThat(
            query(
                "select count(distinct COD_DPTO), count(*) filter (COD_DPTO = '05') from nofetal"))
        .containsExactly("31|317");
    assertThat(query("from invalid.nofetal")).isEmpty();
    assertDeathsByYearAndSex();

    succeeded(
        annals("dictionary", "import", store(), "nofetal", shared("nofetal/dataRC-dict.xlsx")));
    succeeded(annals("dictionary", "merge", store(), "nofetal", "IDADMISALUD", "IDADMISALU"));
    assertThat(query("select count(IDADMISALUD), count(*) filter (COD_DPTO = '05') from nofetal"))
        .containsExactly("1410|317");
  }

  @Test
  void theDictionaryOfTheParquetIsDataRcsAndItsRenameIsFoundAndMerged() throws IOException {
    succeeded(annals("build", shared("nofetal/parquet"), "-o", store()));
    DictionaryEditor editor = Annals.dictionary(store(), "nofetal");
    editor.exportWorkbook(folder.resolve("d.xlsx"), false);
    EditedWorkbook book = new EditedWorkbook(folder.resolve("d.xlsx"));

    assertThat(book.rows("colclass")).isEqualTo(expected("colclass"));
    assertThat(book.rows("colname"))
        .zipSatisfy(
            expected("colname"),
            (ours, theirs) -> assertThat(theirs).isIn(ours, ours.replaceFirst("\\|[^|]*", "|")));
    assertThat(editor.suggest().subList(0, 3))
        .anyMatch(
            pair -> pair.uniname().equals("IDADMISALUD") && "IDADMISALU".equals(pair.other()));

    List<String> header = List.of(book.rows("colname").get(0).split("\\|"));
    String[] cells =
        book.rows("colname").stream()
            .filter(row -> row.startsWith("IDADMISALU|"))
            .findAny()
            .orElseThrow()
            .split("\\|");
    IntStream.range(5, cells.length)
        .filter(i -> !cells[i].isEmpty())
        .forEach(i -> book.set("IDADMISALUD", header.get(i), cells[i]));
    editor.importWorkbook(book.delete("IDADMISALU").save());
    succeeded(annals("build", shared("nofetal/parquet"), "-o", store()));
    assertThat(query("select count(IDADMISALUD) from nofetal")).containsExactly("1410");
  }

  @Test
  void aYearStoredAsTextTakesTheChosenClass() throws IOException {
    Path text =
        parquet(
            "nofetal2022.parquet",
            "select * replace (ANO::varchar as ANO) from '"
                + shared("nofetal/parquet/nofetal2022.parquet")
                + "'");
    succeeded(
        annals(
            "build",
            shared("nofetal/parquet"),
            text,
            "--exclude",
            "parquet/nofetal2022.parquet",
            "-o",
            store()));
    Annals.dictionary(store(), "nofetal").set("ANO", "integer", null);
    assertThat(query("select distinct typeof(ANO) from nofetal")).containsExactly("BIGINT");
    assertDeathsByYearAndSex();
  }

  private static List<String> expected(String sheet) throws IOException {
    return Files.readAllLines(shared("nofetal/expected/" + sheet + ".csv")).stream()
        .map(line -> line.replace("\"", "").replace(',', '|'))
        .toList();
  }

  private void assertDeathsByYearAndSex() throws IOException {
    assertThat(
            query(
                "select concat_ws(',', ANO, SEXO, count(*)) from nofetal group by ANO, SEXO order"
                    + " by ANO, SEXO"))
        .isEqualTo(
            Files.readAllLines(shared("nofetal/expected/deaths-by-year-and-sex.csv"))
                .subList(1, 51));
  }
}

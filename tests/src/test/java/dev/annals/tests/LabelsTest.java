package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.CatalogBuilder;
import dev.annals.testing.EditedWorkbook;
import dev.annals.testing.SasWriter;
import dev.annals.testing.SavBuilder;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Value labels and missing codes that come from the sources. */
class LabelsTest extends DictionaryWorkspace {
  private static final String LABELS =
      "select uniname, years, value, label from dictionary.labels order by all";

  private void survey(String name, String two) throws IOException {
    bytes(
        name,
        new SavBuilder(SavBuilder.Compression.NONE, ByteOrder.LITTLE_ENDIAN)
            .column("q", 0, 5)
            .labelled("Answer", Map.of(1, "yes", 2, two))
            .missing(false, 9)
            .row(1)
            .row(9)
            .bytes());
  }

  private void edit(String sql) {
    query(sql);
    succeeded(annals("build", "-o", store()));
  }

  @Test
  void aCodeThatTheUserHasLabelledForAllYearsIsNotReported() throws IOException {
    survey("t2000.sav", "no");
    build();
    edit(
        "insert into dictionary.labels (register, uniname, years, value, label) values ('t', 'Q',"
            + " '2001-', '2', 'no')");
    survey("t2001.sav", "nay");
    assertThat(build()).doesNotContain("different labels");
  }

  @Test
  void aCodeThatChangesItsLabelIsReportedOnce() throws IOException {
    survey("t2000.sav", "no");
    survey("t2001.sav", "no");
    assertThat(build()).doesNotContain("different labels");
    survey("t2002.sav", "maybe");
    assertThat(build()).contains("Q \"2\" is \"no\" in 2000-2001 and \"maybe\" in 2002");
    assertThat(query(LABELS))
        .containsExactly("Q|2000-2001|2|no", "Q|2000-2002|1|yes", "Q|2002|2|maybe");
    assertThat(build()).doesNotContain("different labels", "Changed");
    assertThat(files(store())).noneMatch(name -> name.contains("choices"));
  }

  @Test
  void aReplacedSourceBringsItsOwnLabelsAndTheUsersStay() throws IOException {
    survey("t2000.sav", "no");
    build();
    edit("update dictionary.labels set label = 'ja' where value = '1'");
    survey("t2000.sav", "never");
    build();
    assertThat(query(LABELS)).containsExactly("Q|2000|1|ja", "Q|2000|2|never");
  }

  @Test
  void aRecodeThatWasDeletedInSqlStaysDeleted() throws IOException {
    survey("t2000.sav", "no");
    build();
    edit("delete from dictionary.recodes");
    dictionary("set", "Q", "--rename", "ANSWER");
    survey("t2001.sav", "no");
    Files.delete(store().resolve("registers.duckdb"));
    build();
    assertThat(query("select year, max(answer) from t group by 1 order by 1"))
        .containsExactly("2000|9.0", "2001|1.0");
    assertThat(query("select * from dictionary.recodes")).containsExactly("t|ANSWER|2001|9|null");
  }

  @Test
  void aWorkbookDecidesOnlyForTheYearsThatItKnew() throws IOException {
    survey("t2000.sav", "no");
    build();
    EditedWorkbook book = export();
    assertThat(apply(book)).contains("No changes");
    survey("t2001.sav", "maybe");
    build();
    assertThat(apply(book.deleteRow("recode", "Q")))
        .contains("no recode of Q 9 in 2000", "1 change");
    assertThat(query("select year, max(q) from t group by 1 order by 1"))
        .containsExactly("2000|9.0", "2001|1.0");
    assertThat(query(LABELS)).hasSize(3);
    assertThat(apply(export())).contains("No changes");
  }

  @Test
  void labelsFollowTheirCodesThroughARecode() throws IOException {
    survey("t2000.sav", "no");
    build();
    edit(
        "insert into dictionary.recodes values ('t', 'Q', '', '1', '2'), ('t', 'Q', '', '2', '1')");
    assertThat(query(LABELS)).containsExactly("Q|2000|1|no", "Q|2000|2|yes");
  }

  @Test
  void theMissingCodesOfAnUndatedSourceTouchNoOtherYear() throws IOException {
    survey("t.sav", "no");
    text("t2000.csv", "q", "9");
    build();
    assertThat(query("select year, max(q) from t group by 1 order by 1"))
        .containsExactly("2000|9.0", "null|1.0");
  }

  @Test
  void aCatalogBesideSasDataLabelsItsCodes() throws IOException {
    sas(
        "t2000.sas7bdat",
        new SasWriter()
            .number("n", "A_LONG_FORMAT")
            .column(new SasWriter.Column("s", true, 1, "$SEX", ""))
            .row(1, "f")
            .row('A', "m"));
    build();
    bytes(
        "formats.sas7bcat",
        new CatalogBuilder()
            .format(
                "A_LONG_FORMAT",
                Map.of(-1, "below", 0, "none", 1.5, "some", 'A', "refused", List.of(5, 9), "many"))
            .format("$SEX", Map.of("f", "Female"))
            .bytes());
    bytes("other.sas7bcat", new byte[9]);
    assertThat(build())
        .contains("1 changed", "also labels ranges", "no value labels from other.sas7bcat");
    assertThat(query(LABELS))
        .containsExactly(
            "N|2000|-1|below",
            "N|2000|0|none",
            "N|2000|1.5|some",
            "N_MISSING|2000|A|refused",
            "S|2000|f|Female");
    assertThat(build()).contains("1 unchanged");
  }

  @Test
  void labelsThatWentWithTheirCatalogComeBackWithIt() throws IOException {
    byte[] catalog = new CatalogBuilder().format("SEX", Map.of(1, "Man")).bytes();
    sas("t2000.sas7bdat", new SasWriter().number("n", "SEX").row(1));
    bytes("formats.sas7bcat", catalog);
    build();
    Files.delete(raw().resolve("formats.sas7bcat"));
    assertThat(build()).contains("1 unchanged", "Warnings  none");
    succeeded(annals("verify", store()));
    assertThat(query(LABELS)).containsExactly("N|2000|1|Man");

    sas("t2000.sas7bdat", new SasWriter().number("n", "SEX").row(1).row(2));
    assertThat(build()).contains("read again without the catalogs");
    assertThat(query(LABELS)).isEmpty();
    assertThat(build()).contains("1 unchanged");

    bytes("formats.sas7bcat", catalog);
    assertThat(build()).contains("1 changed");
    assertThat(query(LABELS)).containsExactly("N|2000|1|Man");
  }

  @ParameterizedTest
  @CsvSource({
    "hadley, formats, WORKSHOP|2|SAS",
    "hadley, formats, GENDER|f|Female",
    "missing_test, missing_formats, VAR1_MISSING|A|missing",
    "tagged-na, tagged-na, X_MISSING|Z|Zebra"
  })
  void catalogsThatSasWroteAreRead(String data, String catalog, String label) throws IOException {
    bytes("t.sas7bdat", Files.readAllBytes(shared("corpus/sas/" + data + ".sas7bdat")));
    bytes("t.sas7bcat", Files.readAllBytes(shared("corpus/sas/" + catalog + ".sas7bcat")));
    build();
    assertThat(query("select uniname, value, label from dictionary.labels")).contains(label);
  }
}

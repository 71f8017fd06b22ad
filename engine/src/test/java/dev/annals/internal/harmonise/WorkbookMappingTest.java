package dev.annals.internal.harmonise;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.annals.Notice;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.workbook.WorkbookExport;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.testing.EditedWorkbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookMappingTest extends RegisterFixture {
  @BeforeEach
  void twoYears() {
    part(2020, "from (values (1, 'M', 5, 'x'), (2, 'K', 9, 'y')) v(id, sex, old, junk)");
    part(2021, "select 3 as ID, 1 as sex, 9 as new");
  }

  @Test
  void theSheetsHaveDataRcsLayoutAndAreEasyToWorkIn() throws IOException {
    EditedWorkbook book = export();
    assertThat(book.rows("colname"))
        .startsWith(
            "uniname|uniclass|class_mode|unique_classes|coverage|t2020.csv|t2021.csv",
            "ID|integer|integer|integer|100|id|ID")
        .contains("NEW|integer|integer|integer|50||new");
    assertThat(book.rows("colclass"))
        .startsWith("uniname|t2020.csv|t2021.csv", "ID|integer|integer", "SEX|character|integer");
    XSSFSheet sheet = book.workbook.getSheet("colname");
    assertThat(sheet.getPaneInformation().isFreezePane()).isTrue();
    assertThat(sheet.getCTWorksheet().getAutoFilter().getRef()).isEqualTo("A1:G6");
    assertThat(sheet.getDataValidations().get(0).getValidationConstraint().getExplicitListValues())
        .contains("integer", "factor");
    assertThat(
            IntStream.of(1, 2, 3)
                .mapToObj(row -> sheet.getRow(row).getCell(6).getCellStyle().getIndex()))
        .as("agreeing, differing and absent cells")
        .doesNotHaveDuplicates();
    assertThat(book.workbook.getSheet("recode").getColumnStyle(2).getDataFormatString())
        .isEqualTo("@");
    assertThat(book.workbook.isSheetHidden(book.workbook.getSheetIndex("baseline"))).isTrue();
  }

  @Test
  void everyMistakeIsListedWithItsCell() throws IOException {

    EditedWorkbook book =
        export()
            .set("ID", "uniclass", "intger")
            .set("SEX", "t2021.csv", "sexx")
            .set("NEW", "uniname", "junk")
            .set("OLD", "uniname", "Year");
    book.add("recode", "SEXO", "", "M", "1")
        .add("recode", "SEX", "last year", "K", "2")
        .add("recode", "ID", "2020", 1, 2)
        .add("recode", "ID", "2019-", 1, 3)
        .add("colname", "COPY", "", "", "", "", "id");
    String refusal = refusal(() -> apply(book));

    assertThat(refusal)
        .contains(
            "8 mistakes",
            "colname!B2: 'intger' is not a class. Did you mean integer?",
            "colname!G3: t2021.csv has no column 'sexx'. Did you mean sex?",
            "colname!A5: the uniname junk is also in row 4",
            "colname!A6: the register has a column Year",
            "colname!F7: the column id is already in row 2",
            "recode!A2: there is no variable 'SEXO'",
            "recode!B3: 'last year' is not years",
            "recode!C5: 1 is recoded otherwise");
  }

  @Test
  void aMergeThatWouldHideAValueIsRefusedAtItsRow() throws IOException {
    String refusal = refusal(() -> apply(export().set("ID", "t2020.csv", "id; old").delete("OLD")));
    assertThat(refusal)
        .contains(
            "colname!A2: old cannot be merged with id: in t2020.csv both have a value in 2 rows");
  }

  @Test
  void recodesApplyInTheirYearsBeforeTheClass() throws IOException {
    EditedWorkbook book =
        export().set("OLD", "t2021.csv", "new").delete("NEW").set("SEX", "uniname", "KOEN");
    book.add("recode", "SEX", 2020, "M", 1)
        .add("recode", "KOEN", "2019-2020", "K", "2")
        .add("recode", "OLD", -2020, 9, "")
        .add("recode", "JUNK", "", "x", "007");
    assertThat(apply(book)).contains("new recode of OLD: 9 becomes missing in -2020");
    assertThat(table())
        .containsExactly(
            "ID|KOEN|JUNK|OLD",
            "BIGINT|BIGINT|VARCHAR|BIGINT",
            "1|1|007|5",
            "2|2|y|null",
            "3|1|null|9");
    assertThat(query("from invalid.t")).isEmpty();
    assertThat(export().rows("recode")).contains("KOEN|2020|M|1", "JUNK||x|007");
    apply(export());
    assertThat(told.changes()).isEmpty();
  }

  @Test
  void anOlderWorkbookLeavesWhatCameLaterWithItsVariable() throws IOException {
    EditedWorkbook book = export().set("OLD", "uniname", "CODE").delete("JUNK");
    part(2022, "select 4 as id, 6 as old, 'z' as junk, 'k' as kept");
    part(2021, "select 3 as ID, 1 as sex, 9 as new, 'l' as late");
    set("KEPT", "factor", null);
    apply(export().add("recode", "OLD", "2022", 6, 7).add("recode", "OLD", "2020", 5, 0));
    apply(book);
    assertThat(table())
        .containsExactly(
            "ID|SEX|NEW|CODE|KEPT|LATE",
            "BIGINT|VARCHAR|BIGINT|BIGINT|ENUM('k')|VARCHAR",
            "1|M|null|5|null|null",
            "2|K|null|9|null|null",
            "3|1|9|null|null|l",
            "4|null|null|7|k|null");
  }

  @Test
  void aWorkbookWithoutAKindsSheetLeavesThatKindWithItsVariables() throws IOException {
    apply(
        export()
            .add("recode", "OLD", "", 5, 6)
            .add("labels", "OLD", 6, "Six")
            .add("derive", "d", "ID"));
    EditedWorkbook book = export().set("OLD", "uniname", "CODE");
    ChoiceKinds.ALL.forEach(
        kind -> book.workbook.removeSheetAt(book.workbook.getSheetIndex(kind.sheet())));
    apply(book);
    assertThat(dictionary.recodes()).containsExactly(new Recode("CODE", YearSet.ALL, "5", "6"));
    assertThat(dictionary.labels())
        .containsExactly(new ValueLabel("CODE", YearSet.ALL, "6", "Six"));
    assertThat(dictionary.choices().derivations()).containsExactly(new Assignment("d", "ID"));
  }

  @Test
  void codesLabelsAndExpressionsAreMarkedAsValues() throws IOException {
    EditedWorkbook book =
        export()
            .add("recode", "JUNK", "", "secret1", "secret2")
            .add("labels", "OLD", "secret3", "secret4")
            .add("derive", "d", "'secret5'")
            .set("labels", "ID", "label", "secret6");
    apply(book);
    assertThat(told.notices()).flatMap(Notice::values).hasSize(6);
    assertThat(told.notices()).noneMatch(notice -> notice.textWithoutValues().contains("secret"));
    book.add("recode", "JUNK", "", "secret1", "secret7").add("recode", "secret8", "secret9", 1, 2);
    assertThatThrownBy(() -> apply(book))
        .isInstanceOfSatisfying(
            NoticeException.class,
            e ->
                assertThat(e.notice().textWithoutValues())
                    .contains("3 mistakes")
                    .doesNotContain("secret"));
  }

  @Test
  void yearsThatShareAFileNameAreToldApart() throws IOException {
    part(2020, "t.csv", "select 1 as a");
    part(2021, "t.csv", "select 2 as b");
    apply(export().set("A", "2021/t.csv", "b").delete("B"));
    assertThat(table()).containsExactly("A", "BIGINT", "1", "2");
  }

  @Test
  void aFullDiskIsAnOrdinaryFailureToWrite() {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.isWritable(full), "this system has no device that is always full");
    assertThatThrownBy(() -> WorkbookExport.write(dictionary, List.of(), full))
        .isInstanceOf(IOException.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void exportThenImportLeavesEveryChoiceAsItIs(int seed) throws IOException {
    Random random = new Random(seed);
    List<String> cells =
        List.of("5", "'07'", "1.5::double", "'x'", "null", "date '2020-01-01'", "true");
    set(
        "ID",
        List.of("integer", "factor", "code(3)", "numeric").get(seed - 1),
        seed % 2 == 0 ? "z" : null);
    for (int year = 2022; year < 2025; year++) {
      part(
          year,
          Stream.of("id", "B", "c d", "e;f", "g", "h")
              .filter(name -> name.equals("id") || random.nextInt(4) > 0)
              .map(
                  name ->
                      cells.get(random.nextInt(random.nextBoolean() ? 3 : 7))
                          + " as \""
                          + name
                          + '"')
              .collect(joining(", ", "select ", "")));
      Choices before = dictionary.choices();
      apply(export());
      assertThat(dictionary.choices()).isEqualTo(before);
    }
  }
}

package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.Annals;
import dev.annals.DictionaryEditor;
import dev.annals.Register;
import dev.annals.SqlDialect;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.testing.EditedWorkbook;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditTest extends DictionaryWorkspace {

  @Test
  void aRenameBetweenTwoFilesOfOneYearMergesUntilARowHasBoth() throws IOException {
    text("t202001.csv", "i,a", "1,x");
    text("t202002.csv", "i,b", "2,y");
    build();
    assertThat(tryDictionary("merge", "A", "I").err())
        .contains("both have a value in 1 row", "Nothing was changed");
    dictionary("merge", "A", "B");
    assertThat(query("select a from t")).containsExactly("x", "y");
    assertThat(export().rows("colname")).contains("A|character|character|character|100|a; b");
    assertThat(apply(export())).contains("No changes");

    text("t202003.csv", "i,a,b", "3,shown,hidden");
    assertThat(build()).contains("merged columns both have a value");
    assertThat(query("select value from invalid.t")).containsExactly("hidden");
  }

  @Test
  void setAndSort() throws IOException {
    text("t2020.csv", "a,b", "21915,10", "x,9");
    build();
    assertThat(dictionary("set", "a", "--class", "date(sas)", "--rename", "Day"))
        .contains("A is renamed Day", "1 invalid cell, 0 before");
    dictionary("set", "B", "--class", "factor");
    assertThat(table()).containsExactly("Day|B", "DATE|ENUM('9', '10')", "2020-01-01|10", "null|9");

    text("t2021.csv", "b", "11");
    build();
    dictionary("set", "day", "--class", "");
    dictionary("sort");
    assertThat(table()).startsWith("B|Day", "ENUM('9', '10', '11')|VARCHAR");
  }

  @Test
  void javaEditsNeedNoSentinels() throws IOException {
    text("t2020.csv", "a", "1");
    build();
    DictionaryEditor editor = Annals.dictionary(store(), "t");
    editor.rename("a", "B");
    editor.setClass("B", "code(2)");
    assertThat(editor.sql(SqlDialect.DUCKDB)).contains("create view \"main\".\"t\"");
    assertThat(editor.resetClass("B").lines())
        .containsExactly("t: B: the class goes from code(2) to integer (proposed)");
    Path workbook = Files.writeString(folder.resolve("t.xlsx"), "mine");
    assertThatThrownBy(() -> editor.exportWorkbook(workbook))
        .hasMessageContaining("exists already");
    editor.replaceWorkbook(workbook);
    assertThat(new EditedWorkbook(workbook).rows("colclass")).contains("B|integer");
  }

  @Test
  void theSameEditsInSqlApplyAtTheNextBuild() throws IOException {
    text("t2020.csv", "a,c,d,e", "1,9,4,5");
    text("t2021.csv", "b,c", "2,3");
    build();
    query("update dictionary.columns set uniname = 'A' where name = 'b'");
    query(
        "update dictionary.variables set uniname = 'Sex', label = 'Sex', position = 9 where uniname"
            + " = 'C'");
    query("delete from dictionary.variables where uniname = 'D'");
    query("insert into dictionary.recodes values ('t', 'C', '2020', '9', '0')");
    assertThat(succeeded(annals("build", "-o", store())))
        .contains("C is renamed Sex", "B is merged into it", "d in 2020 leaves the register");
    assertThat(table()).containsExactly("A|E|Sex", "BIGINT|BIGINT|BIGINT", "1|5|0", "2|null|3");

    query("update dictionary.variables set uniname = 'A' where uniname = 'E'");
    assertThat(annals("build", "-o", store()).err()).contains("e cannot be merged with a");
    assertThat(table()).startsWith("A|E|Sex");
  }

  @Test
  void choicesOutlastTheDatabaseAndAMissingYear() throws IOException {
    text("t2020.csv", "n,only,old", "1,5,7");
    text("t2021.csv", "n,new", "2,8");
    build();
    dictionary("set", "ONLY", "--class", "code(3)");
    dictionary("merge", "NEW", "OLD");
    Files.delete(store().resolve("registers.duckdb"));
    assertThat(succeeded(annals("build", "-o", store())))
        .contains("your earlier choices were restored");

    FolderRemoval.delete(store().resolve("t/year=2020"));
    assertThat(annals("query", store(), "from t").err()).contains("the part t 2020 is missing");
    assertThatThrownBy(() -> Annals.readRegister(store().resolve("t")))
        .hasMessageContaining("t 2020 is missing");
    succeeded(annals("build", "-o", store()));
    build();
    assertThat(query("select \"ONLY\", new from t")).containsExactly("005|7", "null|8");
  }

  @Test
  void suggestRanksRenamesAndNamesShiftsAndChangesNothing() throws IOException {
    for (int year = 2018; year <= 2021; year++) {
      boolean late = year >= 2020;
      SasWriter writer =
          new SasWriter()
              .text("sex", 1)
              .number(late ? "indk" : "indkomst")
              .number(late ? "v2" : "alder")
              .labelled("Age in years")
              .text(late ? "zip" : "town", 6)
              .number("aar");
      for (int i = 0; i < 60; i++) {
        writer.row(
            late ? "" + (1 + i % 2) : i % 2 == 0 ? "M" : "K",
            1000 + i * year,
            i,
            late ? "8" + i : "by",
            year);
      }
      sas("t" + year + ".sas7bdat", writer);
    }
    build();
    List<String> before = table();
    List<DictionaryEditor.Suggestion> found = Annals.dictionary(store(), "t").suggest();
    assertThat(found)
        .extracting(s -> s.kind() + " " + s.uniname() + " " + s.other())
        .containsExactly("merge ALDER V2", "merge INDKOMST INDK", "recode SEX null");
    assertThat(found.get(0).reason())
        .isEqualTo("similar labels, similar values; 2018-2019 against 2020-2021");
    assertThat(found.get(1).command())
        .isEqualTo("annals dictionary merge " + store() + " t INDKOMST INDK");
    assertThat(found.get(2).reason()).isEqualTo("its codes shift in 2020: new 1, 2 and gone K, M");
    assertThat(export().rows("suggestions")).hasSize(4);
    assertThat(table()).isEqualTo(before);
  }

  @Test
  void removeTakesBackASourceAYearOrTheRegister() throws IOException {
    Path first = text("t2020.csv", "id", "1", "2");
    text("again/t2020.csv", "id", "2", "3", "1");
    text("t2021.csv", "id", "4");
    text("u.csv", "id", "5");
    build();
    FolderRemoval.delete(raw());
    assertThat(succeeded(annals("remove", store(), "t", "--dry-run")))
        .contains("t 2021: ", "nothing was removed");
    assertThat(annals("remove", store(), "t", "--years", "1999").err())
        .contains("t has no such year");

    assertThat(succeeded(annals("remove", store(), "T", "--source", first)))
        .contains("is taken out, with its 2 rows");
    assertThat(query("select id from t")).containsExactly("2", "3", "1", "4");
    succeeded(annals("remove", store(), "t", "--years", "2020"));
    assertThat(query("select id from t")).containsExactly("4");
    succeeded(annals("remove", store(), "t"));
    assertThat(store().resolve("t")).doesNotExist();
    assertThat(
            query(
                "select distinct view_name from duckdb_views() where not internal union select"
                    + " register from dictionary.variables"))
        .containsExactly("u");
  }

  @Test
  void anOpenRegisterRefusesOnceItsPartIsReplaced() throws IOException {
    text("t2020.csv", "a", "1");
    build();
    try (Register register = Annals.readRegister(store().resolve("t"))) {
      text("t2020.csv", "a", "1.5");
      build();
      assertThatThrownBy(() -> register.select().count()).hasMessageContaining("Open it again");
      assertThatThrownBy(() -> register.dataSource().getConnection())
          .hasMessageContaining("Open it again");
    }
  }
}

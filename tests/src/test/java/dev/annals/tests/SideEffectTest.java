package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.EditedWorkbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** An edit of one thing changes no other in silence. */
class SideEffectTest extends DictionaryWorkspace {
  private void recode(String uniname, String years, String from) {
    query(
        "insert into dictionary.recodes values ('t', '"
            + uniname
            + "', '"
            + years
            + "', '"
            + from
            + "', null)");
  }

  @Test
  void aMergeNamesTheRecodesThatAColumnComesUnder() throws IOException {
    text("t2018.csv", "old", "9");
    text("t2019.csv", "new", "9");
    build();
    recode("NEW", "", "9");
    build();
    assertThat(dictionary("merge", "OLD", "NEW", "--dry-run")).doesNotContain("warning");
    assertThat(dictionary("merge", "NEW", "OLD"))
        .contains("warning: t: old in 2018, by its move to NEW, comes under the recode of \"9\"");
  }

  @Test
  void aSplitNamesTheRecodesThatAColumnLoses() throws IOException {
    text("t2018.csv", "a", "9");
    text("t2019.csv", "a", "9");
    build();
    recode("A", "2018", "9");
    build();
    assertThat(
            apply(export().set("A", "t2018.csv", "").add("colname", "EARLY", "", "", "", "", "a")))
        .contains("a in 2018, by its move to EARLY, loses the recode of \"9\"");
  }

  @Test
  void swappingTheNamesThatADerivationUsesIsRefused() throws IOException {
    text("t2018.csv", "a,b", "1,100");
    build();
    succeeded(annals("derive", store(), "t", "d := a * 2"));
    EditedWorkbook book =
        export().set("A", "uniname", "X").set("B", "uniname", "A").set("X", "uniname", "B");
    assertThat(tryDictionary("import", book.save()).err()).contains("A would be another variable");
    apply(book.set("derive", "d", "expression", "b * 2"));
    assertThat(query("select d from t")).containsExactly("2");
  }

  @Test
  void anOldWorkbookLeavesTheRecodesOfALaterYear() throws IOException {
    text("t2018.csv", "a", "9");
    build();
    EditedWorkbook old = export();
    text("t2019.csv", "a", "9");
    build();
    recode("A", "2019", "9");
    build();
    apply(old.set("A", "uniname", "B"));
    assertThat(query("select b from t order by year")).containsExactly("9", "null");
  }

  @Test
  void aRecodeThatCanMatchNothingIsNamed() throws IOException {
    text("t2018.csv", "a", "98");
    build();
    query("insert into dictionary.recodes values ('T', 'A', '', '98', null)");
    assertThat(build()).contains("dictionary.recodes has rows for T, which is no register");
    recode("A", "", "99 thru 97");
    assertThat(tryBuild().err()).contains("has its higher end first");
  }

  @Test
  void theLogLeavesOutADerivationsExpression() throws IOException {
    text("t2018.csv", "id", "1");
    build();
    succeeded(annals("derive", store(), "t", "x := id = 1501901234"));
    Path logs = store().resolve(".annals/logs");
    assertThat(logs.resolve(files(logs).get(1)))
        .content()
        .contains("derivation x")
        .doesNotContain("1501901234");
  }

  @Test
  void aSourceThatAPlanPutsElsewhereComesWithTheCommandThatTakesItsOldRowsOut() throws IOException {
    Path source = text("t2021.csv", "id", "1");
    build();
    Path plan =
        Files.writeString(
            folder.resolve("plan.csv"), "source,register,year\n" + source + ",t,2022\n");
    assertThat(succeeded(annals("build", "--plan", plan, "-o", store())))
        .contains("until you run annals remove ", " t --years 2021 --source ");
    succeeded(annals("remove", store(), "t", "--years", 2021, "--source", source));
    assertThat(query("select year from t")).containsExactly("2022");
  }
}

package dev.annals.internal.harmonise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.harmonise.edits.VariableEdits;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariableEditsTest extends RegisterFixture {

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "1::int # 2::bigint # integer # 1 2",
        "1 # 2.5::double # numeric # 1.0 2.5",
        "9007199254740993 # 2::double # integer # 9007199254740993 2",
        "9007199254740993 # 2.5::double # character # 9007199254740993 2.5",
        "true # 5 # integer # 1 5",
        "0 # 1 # integer # 0 1",
        "null::varchar # 5 # integer # null 5",
        "null::boolean # null::date # date # null null",
        "'05' # 5 # code(2) # 05 05",
        "'05' # 7::double # code(2) # 05 07",
        "'05' # 105 # character # 05 105",
        "'05' # -5 # character # 05 -5",
        "'15' # 5 # character # 15 5",
        "unnest(['05', '007']) # 5 # character # 05 007 5",
        "'x' # 101001234567::double # character # x 101001234567",
        "1.25::decimal(4,2) # 100.5::decimal(4,1) # decimal(5,2) # 1.25 100.50",
        "1.25::decimal(4,2) # 0.001::double # numeric # 1.25 0.001",
        "date '2020-01-01' # 5 # character # 2020-01-01 5"
      })
  void theProposalIsTheNarrowestClassThatHoldsEveryYear(
      String first, String second, String uniclass, String values) {
    addPart(2020, "t2020.csv", "select " + first + " as x");
    String said = part(2021, "select " + second + " as X");
    assertThat(said.contains("kept as character")).isEqualTo(uniclass.equals("character"));
    assertThat(dictionary.variables().get(0).uniclass().text()).isEqualTo(uniclass);
    assertThat(query("select x::varchar from t")).containsExactly(values.split(" "));
    assertThat(dictionary.invalidCells()).isZero();
  }

  @Test
  void aMergeLastsAndKeepsRecodesInTheirOwnYears() {
    part(2020, "select 9 as income");
    part(2021, "select 9 as inc");
    recode(new Recode("INC", YearSet.ALL, "9", null));
    edit(current -> VariableEdits.merge(current, "income", List.of("INC")));
    assertThat(part(2022, "select 9 as Inc")).doesNotContain("new variables");
    assertThat(table()).containsExactly("INCOME", "BIGINT", "9", "null", "9");
  }

  @Test
  void aNameMustBeFreeAndAVariableMustExist() {
    part(2020, "select 1 as day, 2 as b");
    assertThat(refusal(() -> set("B", null, "day"))).contains("already has a variable day");
    assertThat(refusal(() -> set("B", null, "source_file"))).contains("source_file of its own");
    assertThat(refusal(() -> set("Dy", "date", null))).contains("Did you mean DAY?");
    assertThat(refusal(() -> set("B", "intger", null))).contains("Did you mean integer?");
  }

  @Test
  void aRecodeTellsPaddedCodesApartUnlessTheyAreNumbers() {
    part(
        2020,
        "from (values ('007', '09', date '9999-12-31'), ('7', '01', date '2020-01-01')) v(text,"
            + " code, day)");
    part(2021, "select 'x' as text, 9 as code, date '2021-01-01' as day");
    recode(
        new Recode("TEXT", YearSet.ALL, "007", "Bond"),
        new Recode("CODE", YearSet.ALL, "9", null),
        new Recode("DAY", YearSet.ALL, "9999-12-31", null));
    assertThat(table())
        .containsExactly(
            "CODE|DAY|TEXT",
            "VARCHAR|DATE|VARCHAR",
            "null|null|Bond",
            "01|2020-01-01|7",
            "null|2021-01-01|x");
  }

  private void recode(Recode... recodes) {
    edit(current -> current.choices().with(Recode.class, List.of(recodes)));
  }
}

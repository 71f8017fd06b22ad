package dev.annals.internal.harmonise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.harmonise.edits.CodeAlignment;
import dev.annals.internal.harmonise.edits.ColumnMapping;
import dev.annals.internal.harmonise.edits.DerivationEdits;
import dev.annals.internal.harmonise.edits.RecodeEdits;
import dev.annals.internal.harmonise.edits.SingleRegisterEdit;
import dev.annals.internal.harmonise.edits.VariableEdits;
import dev.annals.internal.harmonise.edits.VariablePatterns;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.SourceCodes;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CodeEditsTest extends RegisterFixture {

  private String edit(SingleRegisterEdit.Change change) {
    return revise(new SingleRegisterEdit("t", change));
  }

  private static List<Variable> all(RegisterDictionary current) {
    return VariablePatterns.select(current, List.of("*"));
  }

  private String map(String uniname, String... columns) {
    return edit(
        (current, probe, report) -> ColumnMapping.map(current, uniname, List.of(columns), report));
  }

  private String recode(String variables, String years, String from, String to) {
    return edit(
        current ->
            RecodeEdits.recode(
                current,
                VariablePatterns.select(current, List.of(variables)),
                years,
                Map.of(from, to)));
  }

  private String align() {
    return edit(
        (current, probe, report) -> CodeAlignment.align(current, all(current), probe, report));
  }

  /** Delivers a year whose one column X holds these values, and has these labels in its source. */
  private void labelled(int year, String values, Map<String, String> labels) {
    addPart(year, year + ".sav", "select unnest([" + values + "]) as X");
    Part part = parts.remove(parts.size() - 1);
    SourceCodes codes = new SourceCodes(new TreeMap<>(labels), List.of());
    PartColumn column = new PartColumn("X", part.columns().get(0).type(), null, false, codes, null);
    parts.add(new Part(year, part.file(), part.id(), part.rows(), List.of(column), part.runs()));
    revise(null);
  }

  private String values() {
    return String.join(" ", query("select X from t"));
  }

  @Test
  void padsTheCodesOfALongColumnWhoseNegativeCodeIsRecoded() {
    part(
        2020,
        "select if(i = 0, -1, i % 50)::bigint as A, A::double as B, A::integer as C, i % 50 as D"
            + " from range(9000) as rows(i)");
    List<String> recoded = List.of("A", "B", "C");
    edit(
        current ->
            current
                .choices()
                .with(
                    Recode.class,
                    recoded.stream()
                        .map(name -> new Recode(name, YearSet.ALL, "-1", null))
                        .toList()));
    List.of("A", "B", "C", "D").forEach(name -> set(name, "code(3)", null));
    assertThat(query("select max(A), max(B), max(C), max(D), count(A) from t"))
        .containsExactly("049|049|049|049|8999");
    assertThat(query("select sql from duckdb_views() where view_name = 't_2020'").get(0))
        .as("a column without recodes is padded as it is")
        .contains("to_base(D, 10, 3)");
  }

  @Test
  void mapsGiveTheSameVariablesInEitherOrderAndARecodeFollowsItsColumn() {
    part(2013, "select 1 as A, 2 as B");
    part(2015, "select 3 as A, 4 as B");
    recode("A", "2013", "1", "9");
    Choices start = dictionary.choices();
    assertThat(map("A", "2013:b", "2015:A"))
        .contains("already had A in 2013, which is now the variable A_2013");
    map("B", "2013:A", "2015:B");
    assertThat(table()).containsExactly("A|B", "BIGINT|BIGINT", "2|9", "3|4");
    edit(current -> start);
    map("B", "2013:A", "2015:B");
    map("A", "2013:B", "2015:A");
    assertThat(table()).containsExactly("A|B", "BIGINT|BIGINT", "2|9", "3|4");
    assertThat(refusal(() -> map("A", "2014:A", "2013:AA", "B")))
        .contains("no part in 2014", "Did you mean A?", "YEAR:NAME");
  }

  @Test
  void alignNeverMovesALabelOntoAnUnlabelledValue() {
    labelled(2013, "30, 98", Map.of("98", "Refused"));
    labelled(2015, "98, 998, 1200", Map.of("998", " refused"));
    align();
    assertThat(values()).isEqualTo("30 1201 98 1201 1200");
  }

  @Test
  void alignKeepsApartTwoCodesOfOneYearThatShareALabel() {
    labelled(2013, "1, 2", Map.of("1", "San Juan", "2", "San Juan"));
    assertThat(align()).contains("kept apart in X");
    assertThat(values()).isEqualTo("1 2");
  }

  @Test
  void alignAndMissingKeepEveryRowsMeaningUnderAnyCoding() {
    Random random = new Random(1);
    List<String> meanings = List.of("Yes", "No", "Don't know", "Bèja", "Other");
    List<String> typed = List.of("YES", " no", "Don’t  know", "Beja", "Other.");
    for (int round = 0; round < 4; round++) {
      List<Integer> expected = new ArrayList<>();
      for (int year = 2001; year <= 2003; year++) {
        List<Integer> codes = new ArrayList<>(List.of(1, 2, 3, 8, 9));
        Collections.shuffle(codes, random);
        Map<String, String> labels = new LinkedHashMap<>();
        for (int i = random.nextInt(2); i < meanings.size(); i++) {
          labels.put("" + codes.get(i), (random.nextBoolean() ? meanings : typed).get(i));
          expected.add(i);
        }
        labelled(year, String.join(", ", labels.keySet()), labels);
      }
      edit(current -> Choices.NONE);
      recode("X", "2002", "8", "7");
      align();
      List<String> cells = List.of(values().split(" "));
      for (int row = 0; row < cells.size(); row++) {
        assertThat(cells.indexOf(cells.get(row))).isEqualTo(expected.indexOf(expected.get(row)));
      }
      Choices aligned = dictionary.choices();
      align();
      assertThat(dictionary.choices()).isEqualTo(aligned);
      edit(
          (current, probe, report) ->
              RecodeEdits.missing(current, all(current), List.of("dont know"), report));
      assertThat(values().split(" "))
          .containsExactly(
              IntStream.range(0, cells.size())
                  .mapToObj(row -> expected.get(row) == 2 ? "null" : cells.get(row))
                  .toArray(String[]::new));
    }
  }

  @Test
  void aRecodeCountsItsCellsAndReplacesAnEarlierOneInItsYears() {
    labelled(2013, "9, 9, 98", Map.of());
    labelled(2015, "9, 97", Map.of());
    assertThat(recode("X", "", "9", "1")).contains("9 becomes 1 (3 cells)");
    assertThat(recode("X", "", "97 thru hi", "")).contains("(2 cells)");
    recode("X", "2015", "9", "2");
    recode("X", "", "98", "98");
    assertThat(values()).isEqualTo("1 1 98 2 null");
    recode("X", "", "9", "9");
    assertThat(values()).isEqualTo("9 9 98 9 null");
  }

  @Test
  void aRecodeThatCanMatchNothingIsRefusedOnlyWhenItIsNew() {
    part(2013, "select 998 as AGE, 'Refused' as SAID, date '2013-01-01' as DAY");
    part(2015, "select 1 as AGE, 'x' as SAID, date '2015-01-01' as DAY");
    assertThat(refusal(() -> recode("AGE", "", "998, 999", ""))).contains("no list");
    assertThat(refusal(() -> recode("AGE", "", "Refused", ""))).contains("holds numbers");
    assertThat(refusal(() -> recode("DAY", "", "9", ""))).contains("class date");
    assertThat(refusal(() -> recode("AGE", "2014", "9", ""))).contains("only in 2013, 2015");
    assertThat(recode("*", "", "Refused", "")).contains("SAID").doesNotContain("AGE");
    recode("AGE", "2020-", "9", "");

    part(2013, "select 1 as AGE, 1 as SAID");
    part(2015, "select 1 as AGE, 2 as SAID");
    assertThat(set("SAID", null, "ANSWER")).contains("renamed");
  }

  @Test
  void aDerivedVariableKeepsItsLabelUntilItIsRemoved() throws IOException {
    part(2013, "select 1 as A");
    derive("twice := A * 2");
    assertThat(
            edit(
                current ->
                    VariableEdits.set(
                        current, "TWICE", new VariableEdits.Settings(null, null, "Double"))))
        .contains("twice: is labelled \"Double\"");
    apply(export());
    assertThat(dictionary.shown().get(1).label()).isEqualTo("Double");
    edit(current -> DerivationEdits.remove(current, List.of("twice")));
    assertThat(dictionary.choices().hasAny()).isFalse();
  }

  @Test
  void aWordThatACellHoldsIsCountedAlsoAmongCodes() {
    part(2019, "select unnest(['9', '09', '98', 'x;${x}']) as X");
    part(2020, "select 99 as X");
    set("X", "code(2)", null);
    assertThat(recode("X", "", "9", "")).contains("(2 cells)");
    recode("X", "", "97 thru 99", "77");
    assertThat(recode("X", "2019", "x;${x}", "1")).contains("(1 cell)");
  }
}

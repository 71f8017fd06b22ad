package dev.annals.internal.harmonise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.harmonise.edits.ColumnMapping;
import dev.annals.internal.harmonise.edits.VariableEdits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SuggestionsTest extends SurveyFixture {
  private static final String FOUR = "1 + i % 4";
  private static final String AGE = "18 + i * 7 % 60";
  private static final String INCOME = "exp(9 + (i * 37 % 200) / 100.0)";

  @Test
  void aNewYearWithSwappedNumbersIsWarnedOfAndPlacedUnderTheUsersNames() {
    wave(2018, asked("Q1", "Q1. Trust president", FOUR), asked("Q2", "Q2. Trust police", FOUR));
    set("Q1", "integer", "PRESIDENT");
    assertThat(
            wave(
                2020,
                asked("Q1", "Q1. Trust police", FOUR),
                asked("Q2", "Q2. Trust president", FOUR)))
        .contains(
            "in 2 variables", "\"Q1. Trust president\" in 2018 and \"Q1. Trust police\" in 2020");
    applySure();
    assertThat(mapping())
        .isEqualTo(Map.of("PRESIDENT", "2018:Q1 2020:Q2", "Q2", "2018:Q2 2020:Q1"));
    assertThat(dictionary.variable("PRESIDENT").orElseThrow().isChosen()).isTrue();
    assertThat(warnings()).isEmpty();
    assertThat(suggested()).isEmpty();
  }

  @Test
  void anotherItemOfAListIsSplitOffUnderItsFirstYear() {
    String stem = "How much do you trust the ";
    wave(2018, asked("Q1", stem + "president", FOUR), asked("Q2", stem + "police", FOUR));
    wave(2019, asked("Q1", stem + "parliament", FOUR), asked("Q2", stem + "police", FOUR));
    wave(2020, asked("Q1", stem + "parliament", FOUR), asked("Q3", stem + "army", FOUR));
    assertThat(suggested()).containsExactly("sure map Q1_2019 2019:Q1 2020:Q1");
  }

  @Test
  void rewordedLabelsAreNeitherWarnedOfNorSplit() {
    wave(
        2018,
        asked("Q1", "Age", AGE),
        asked("Q2", "Satisfaction with democracy", FOUR),
        asked("Q3", "Sex", "1 + i % 2", "Male", "Female"),
        asked("VET", "Veteran status", "1 + (i % 9 > 0)::int"));
    assertThat(
            wave(
                2020,
                asked("Q1", "Age of the respondent in years", AGE),
                asked("Q2", "How satisfied are you with democracy?", FOUR),
                asked("Q3", "Gender", "1 + i % 2", "male", "female"),
                asked("VET", "Served in the armed forces", "1 + (i % 8 > 0)::int")))
        .isEmpty();
    assertThat(suggestions()).isEmpty();
  }

  @Test
  void aYearInAnotherLanguageIsNotSplit() {
    String[] cells = {AGE, "1 + i % 2", INCOME, "i % 11", "5 + i % 3"};
    String[] english = {"Years lived", "Owns a car", "Earnings", "Happiness", "Rooms"};
    String[] danish = {"Alder", "Ejer bil", "Indkomst", "Lykke", "Værelser"};
    for (String[] labels : List.of(english, danish)) {
      Asked[] columns = new Asked[cells.length];
      Arrays.setAll(columns, i -> asked("V" + i, labels[i], cells[i]));
      assertThat(wave(2018 + parts.size(), columns)).isEmpty();
    }
  }

  @Test
  void anotherUnitIsWarnedOfButNotGrowthSerialNumbersOrMissingCodes() {
    wave(
        2018,
        asked("wage", null, INCOME),
        asked("rent", null, INCOME),
        asked("id", null, "i"),
        asked("debt", null, INCOME));
    assertThat(
            wave(
                2019,
                asked("wage", null, INCOME + " / 1000"),
                asked("rent", null, INCOME + " * 1.6"),
                asked("id", null, "i + 5000"),
                asked("debt", null, "if(i % 3 > 0, 99999999, " + INCOME + ")")))
        .contains(
            "another scale from year to year in 1 variable: WAGE has a median of 21800 in 2018");
    assertThat(suggested()).containsExactly("likely map WAGE_2019 2019:wage");
    dismiss("wage", null);
    set("WAGE", null, "PAY");
    assertThat(warnings()).isEmpty();
    assertThat(suggested()).isEmpty();
  }

  @Test
  void tenDifferentValuesAreEnoughToShowAnotherScale() {
    wave(2018, asked("ten", null, "10 + i % 10"), asked("nine", null, "10 + i % 9"));
    assertThat(
            wave(
                2019,
                asked("ten", null, "100 * (10 + i % 10)"),
                asked("nine", null, "100 * (10 + i % 9)")))
        .contains("another scale from year to year in 1 variable: TEN ");
  }

  @Test
  void aDismissedSplitLeavesLaterYearsToBeWarnedOf() {
    wave(2018, asked("Q1", "Owns a radio", FOUR));
    wave(2019, asked("Q1", "Visits the library", FOUR));
    dismiss("Q1_2019", null);
    assertThat(wave(2020, asked("Q1", "Visits the library", FOUR))).isEmpty();
    assertThat(wave(2021, asked("Q1", "Keeps goats", FOUR))).contains("Keeps goats");
  }

  @Test
  void aPairWhoseCodesDifferIsOnlyLikelyAndCanBeDismissed() {
    wave(2018, asked("MARTL", "Marital status", "1 + i % 6"), asked("A1", "Rooms", FOUR));
    wave(2020, asked("MARTZ", "Marital Status", "1 + i % 3"), asked("B7", "rooms", FOUR));
    assertThat(suggested()).containsExactly("sure merge A1 B7", "likely merge MARTL MARTZ");
    assertThat(suggestions().get(1).reason()).endsWith("their codes differ");
    dismiss("MARTZ", "MARTL");
    assertThat(suggested()).containsExactly("sure merge A1 B7");
    assertThat(refusal(() -> dismiss("MARTL", null))).contains("nothing is suggested about MARTL");
  }

  @Test
  void whatTheUserSplitOrJoinedIsLeftAlone() {
    wave(2018, asked("Q1", "Rooms", FOUR), asked("Q2", "Owns a radio", FOUR));
    wave(2020, asked("Q1", "Rooms", FOUR), asked("Q9", "Has a wireless set", FOUR));
    edit(current -> ColumnMapping.map(current, "LATER", List.of("2020:Q1"), told));
    edit(current -> VariableEdits.merge(current, "Q2", List.of("Q9")));
    assertThat(suggested()).isEmpty();
    assertThat(warnings()).isEmpty();
  }

  @Test
  void aYearThatUsesBothOldNumbersOfAQuestionHidesNoCell() {
    wave(2018, asked("Q1", "Rooms", FOUR));
    wave(2019, asked("Q2", "Rooms", FOUR));
    applySure();
    wave(2020, asked("Q1", "Rooms", FOUR), asked("Q2", "Keeps goats", FOUR));
    assertThat(dictionary.invalidCells()).isZero();
    applySure();
    assertThat(mapping()).containsEntry("Q1", "2018:Q1 2019:Q2 2020:Q1").hasSize(2);
  }

  @Test
  void swappedCodesAreSurelyAlignedAndOtherAnswersOnlyLikely() {
    String cells = "1 + (i % 4 = 0)::int";
    wave(2018, asked("A", "Car", cells, "Yes", "No"), asked("B", "Town", cells, "Sfax", "Tunis"));
    wave(2019, asked("A", "Car", cells, "no", "yes"), asked("B", "Town", cells, "Gabes", "Sfax"));
    assertThat(suggested()).containsExactly("sure align A", "likely align B");
    applySure();
    assertThat(query("select count(*) from t where A = 1 group by year order by year"))
        .containsExactly("150", "50");
    assertThat(suggested()).containsExactly("likely align B");
  }

  @Test
  void withoutLabelsNamesAndValuesDecide() {
    wave(
        2018,
        asked("birth.year", null, "1950 + i % 60"),
        asked("indkomst", null, INCOME),
        asked("land", null, "'c' || i"),
        asked("v1", null, "1 + i % 2"));
    wave(
        2019,
        asked("v2", null, "7 + i % 2"),
        asked("BirthYear", null, "1951 + i % 60"),
        asked("country", null, "'c' || (i + 3)"),
        asked("indk", null, INCOME + " * 1.03"));
    assertThat(suggested())
        .containsExactlyInAnyOrder(
            "sure merge BIRTH.YEAR BIRTHYEAR",
            "likely merge INDKOMST INDK",
            "likely merge LAND COUNTRY");
  }
}

package dev.annals.internal.harmonise.suggest;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextWordsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Q59A_TUN | Q59a1.tun. Trust president      | trust president
          Q43A_ARB | Q43a. arb. Regimes are weak     | regimes are weak
          EA_ROAD  | EA-ROAD. Tarred/ paved road     | tarred paved road
          P12      | P.12 - Situación económica      | situacion economica
          v7       | Frage 7: Größe                  | grosse
          v7       | 12b) Taille du ménage           | taille du menage
          var31    | [F3] Alder                      | alder
          x        | Trust in police (Q12a)          | trust in police
          v3       | Q5 Доверие полиции              | доверие полиции
          q1       | 問1．年齢階級                    | 年齢 齢階 階級
          inc      | Income in 2020                  | income in @
          b12      | Vitamin B12 intake              | vitamin b 12 intake
          co2      | 12 months' emissions            | 12 months emissions
          age      | Age of respondent               | age of respondent
          kid      | Child 1: age                    | child 1 age
          V12      | v12                             | ""
          """)
  void aLabelLosesItsQuestionNumberAndNothingElse(String name, String label, String words) {
    assertThat(String.join(" ", TextWords.ofLabel(label, name, 2020).words())).isEqualTo(words);
  }

  @Test
  void namesAreEqualWithoutPunctuationButNotAcrossNumbers() {
    assertThat(key("Economy (GDP per Capita)")).isEqualTo(key("Economy..GDP.per.Capita."));
    assertThat(key("birthYear")).isEqualTo(key("BIRTH_YEAR"));
    assertThat(key("Q1_1")).isNotEqualTo(key("Q11"));
    assertThat(TextWords.ofName("inc19", 2019)).isEqualTo(TextWords.ofName("INC_2020", 2020));
  }

  @ParameterizedTest
  @CsvSource({
    "councilors, councillors, true",
    "satisfied, satisfaction, true",
    "einkommen, haushaltseinkommen, true",
    "haushaltsgrosse, haushaltseinkommen, false",
    "employed, unemployed, false",
    "president, parliament, false",
    "100, 1000, false"
  })
  void formsOfOneWordAreToldFromOtherWords(String one, String other, boolean areForms) {
    assertThat(WordWeights.areForms(one, other)).isEqualTo(areForms);
  }

  private static String key(String name) {
    return TextWords.ofName(name, 2020).key();
  }
}

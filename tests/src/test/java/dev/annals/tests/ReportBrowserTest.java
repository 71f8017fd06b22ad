package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("acceptance")
class ReportBrowserTest extends ReportWorkspace {
  private static final String HOSTILE = "</script></template><img src=x onerror=alert(1)>&amp;'";

  private static HeadlessBrowser browser;
  @TempDir static Path profile;

  @BeforeEach
  void start() throws Exception {
    browser = browser == null ? HeadlessBrowser.start(profile) : browser;
  }

  @AfterEach
  void nothingWentWrongAndNothingWasFetched() {
    if (browser != null) {
      assertThat(browser.complaints()).isEmpty();
      assertThat(browser.requests()).containsExactly(page().toUri().toString());
    }
  }

  @AfterAll
  static void stop() throws IOException {
    if (browser != null) {
      browser.close();
      // JUnit would warn of this link, which leads out of its folder.
      Files.deleteIfExists(profile.resolve("chromium/SingletonSocket"));
    }
  }

  @Test
  void aSearchAndAClickOnTheRedBarShowTheInvalidValuesAndCommandsThatMendThem() throws Exception {
    openTwoYears();
    assertThat(browser.texts(".name b")).containsExactly("AGE", "SEX", "INCOME", "INCOM");
    browser.click("#search");
    browser.type("ag");
    assertThat(browser.texts(".name b")).containsExactly("AGE");
    browser.click(".name b");
    assertThat(browser.texts(".overall p")).containsExactly("valid 3, invalid 4, missing 1");
    assertThat(browser.texts(".facts dd")).contains("AGE (2019)", "age (2020)");
    assertThat(browser.texts(".remedies")).isEmpty();
    browser.click(".overall .invalid");
    assertThat(browser.texts(".remedies tr"))
        .containsExactly("Value Cells Years", "unknown 3 2019–2020", "it's 9 1 2020");

    List<String> commands = browser.texts(".remedies code");
    assertThat(commands.get(0))
        .isEqualTo("annals dictionary set " + store() + " t AGE --class character");
    assertThat(browser.texts(".remedies p")).anyMatch(text -> text.contains("recode all 2 values"));
    assertThat(commands.get(1))
        .isEqualTo("annals dictionary recode " + store() + " t AGE unknown= 'it'\\''s 9='");
    dictionary("recode", "AGE", "unknown=", "it's 9=");
    assertThat(query("from invalid.t")).isEmpty();
  }

  @Test
  void theKeyboardFiltersAndOpensAndCodesShowWithTheirLabels() throws Exception {
    openTwoYears();
    browser.click("#attention");
    assertThat(browser.texts(".name"))
        .containsExactly("AGE invalid cells", "INCOME finding merge?", "INCOM merge?");
    assertThat(browser.texts(".merge code"))
        .containsExactly("annals dictionary merge " + store() + " t INCOME INCOM");
    browser.click(".follows b");
    assertThat(browser.texts(".edit p"))
        .singleElement()
        .asString()
        .startsWith("May be one with INCOME: ");
    assertThat(browser.texts(".edit code")).isEqualTo(browser.texts(".merge code"));
    browser.press("Escape");
    browser.click("#attention");
    for (String key : List.of("/", "ArrowDown", "ArrowDown", "Enter")) {
      browser.press(key);
    }
    assertThat(browser.texts(".open .name b")).containsExactly("SEX");
    assertThat(browser.texts(".line.share")).containsExactly("1man 5 75 50", "2woman 3 25 50");
    browser.press("Escape");
    assertThat(browser.texts(".detail")).isEmpty();
  }

  @Test
  void aSearchBringsItsMatchIntoViewWithNothingOfOtherRegisters() throws Exception {
    for (String register : List.of("a", "b", "c")) {
      text(register + "2019.csv", "id,income", "1,500", "2,600", "3,700");
      text(register + "2020.csv", "id,incom", "1,510", "2,610", "3,710");
    }
    String longName = "SOUGHT_" + "X".repeat(60);
    text("t2020.csv", longName, "1");
    build();
    open();
    assertThat(browser.texts(".merge .copy")).hasSize(3);
    browser.click("#search");
    browser.type("sought");

    assertThat(browser.texts(".name b")).containsExactly(longName);
    assertThat(browser.texts(".map h2, .merges h2, .merge .copy"))
        .containsExactly("t variables by year");
    String match = "document.querySelector('.variable:not([hidden]) .name')";
    assertThat(browser.evaluate(match + ".getBoundingClientRect().bottom").getAsInt())
        .isBetween(50, 400);
    assertThat(browser.evaluate(match + ".scrollWidth - " + match + ".clientWidth").getAsInt())
        .isZero();
    assertThat(browser.evaluate(match + ".title").getAsString()).isEqualTo(longName);
  }

  @Test
  void aFindingOpensItsVariableAndAShiftingCodeHasItsRow() throws Exception {
    parquet(
        "t2019.parquet", "select range % 999 as id, 'c' || range % 25 as code from range(1000)");
    parquet(
        "t2020.parquet",
        "select range as id, if(range < 10, 'rare', 'c' || range % 25) as code from range(1000)");
    build();
    dictionary("key", "ID");
    open();
    assertThat(browser.texts("#verdict"))
        .containsExactly("1 of 1 register and 2 of 2 variables need attention: t");
    browser.click(".findings a");
    assertThat(browser.texts(".open .name")).containsExactly("ID finding");
    assertThat(browser.texts(".facts dd"))
        .contains("2019, key: 1 value occurs more than once, in 2 rows of 1,000");

    browser.press("Escape");
    browser.click(".name[title=CODE]");
    assertThat(browser.texts(".facts dd")).contains("2020: new rare");
    assertThat(browser.texts(".total")).contains("rare 10");
  }

  @Test
  void numbersAndDatesHaveHistogramsThatHoldEveryFiniteValue() throws Exception {
    parquet(
        "t2019.parquet",
        "select if(range = 99, 'nan', range / 100)::double as x, date '2000-01-01' + 100 *"
            + " range::int as d from range(100)");
    parquet("t2020.parquet", "select 0.3::double as x, 'infinity'::date as d");
    build();
    open();
    browser.click("#open-all");
    List<String> bins = browser.texts(".total");
    assertThat(bins)
        .contains(
            "2000 to <2002 8", "2026 to <2028 5", "0 to <0.05 5", "0.3 to <0.35 6", "0.95 to <1 4");
    assertThat(
            bins.stream()
                .filter(bin -> bin.contains(" to <"))
                .mapToInt(bin -> Integer.parseInt(bin.replaceAll(".* ", "")))
                .sum())
        .isEqualTo(200);
  }

  @Test
  void markupInCellsNamesAndLabelsShowsAsText() throws Exception {
    text("t2019.csv", "n," + HOSTILE, HOSTILE + "," + HOSTILE, "1," + HOSTILE);
    build("--delimiter", ",");
    String literal = "'" + HOSTILE.replace("'", "''") + "'";
    query(
        "update dictionary.variables set uniclass = 'integer', label = "
            + literal
            + " where uniname = 'N'");
    query("insert into dictionary.labels values ('t', 'N', '', '1', " + literal + ")");
    build("--delimiter", ",");
    open();
    browser.click("#open-all");
    assertThat(browser.texts(".name b")).contains(HOSTILE.toUpperCase(Locale.ROOT));
    for (String place : List.of(".name span", ".remedies td", ".value", ".value span")) {
      assertThat(browser.texts(place)).as(place).contains(HOSTILE);
    }
    assertThat(browser.evaluate("document.querySelectorAll('img, script').length").getAsInt())
        .isEqualTo(1);
  }

  @Test
  void aPageWithoutValuesOpensAndShowsNoSmallCount() throws Exception {
    parquet("t2019.parquet", "select if(range < 2, 'x', '1') as n from range(40)");
    parquet("t2020.parquet", "select '1' as n from range(3)");
    build();
    dictionary("set", "N", "--class", "integer");
    open("--no-values");
    browser.click(".variable .invalid");
    browser.click("summary");
    assertThat(browser.texts("details tr"))
        .containsExactly(
            "Year Name Valid Invalid Missing", "2019 n ≈40 <5 0", "2020 n hidden hidden hidden");
    assertThat(browser.texts(".remedies code"))
        .containsExactly(
            "annals profile STORE t --invalid=N",
            "annals dictionary set STORE t N --class character");
  }

  private void openTwoYears() throws Exception {
    text("t2019.csv", "AGE,sex,income", "10,1,500", "9,1,600", "unknown,1,700", ",2,800");
    text(
        "t2020.csv",
        "age,sex,incom",
        "100,1,510",
        "it's 9,1,610",
        "unknown,2,710",
        "unknown,2,810");
    build();
    query(
        "insert into dictionary.labels values ('t', 'SEX', '', '1', 'man'), ('t', 'SEX', '', '02',"
            + " 'woman')");
    dictionary("set", "AGE", "--class", "integer");
    open();
  }

  private void open(Object... flags) throws Exception {
    report(flags);
    browser.open(page());
  }
}

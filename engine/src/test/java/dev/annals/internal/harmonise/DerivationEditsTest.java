package dev.annals.internal.harmonise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.harmonise.edits.DerivationEdits;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DerivationEditsTest extends RegisterFixture {
  private static final String AGE = "age := year - BORN";
  private static final String ADULT = "adult := age >= 18";

  @BeforeEach
  void twoYears() {
    part(2019, "from (values (1, 2010), (2, 1990)) v(id, born)");
    part(2020, "select 3 as id, 2002 as born");
  }

  @Test
  void drawsWindowsAndOverwritesAreWarnedOf() {
    String warning = derive("r := random()");
    assertThat(warning).contains("drawn again at each query", "hash of a key");
    derive("r := " + warning.replaceFirst("(?s).*KEY: ([^\\n]*).*", "$1").replace("KEY", "id"));
    assertThat(query("select r from t where r >= 0 and r < 1"))
        .hasSize(3)
        .isEqualTo(query("select r from t"));

    assertThat(derive("n := count(*) over ()")).contains("n: a window", "every year's file");
    assertThat(derive("born := born::varchar"))
        .contains("takes the place of the variable BORN")
        .doesNotContain("window");
    assertThat(table()).startsWith("BORN|ID|r|n", "VARCHAR|BIGINT|DOUBLE|BIGINT");
  }

  @Test
  void derivingANameAgainReplacesItUnlessItIsInUse() {
    derive("_t := 1", "a := _t", "_t := 2", "b := _t");
    assertThat(derive("_t := 2", "b := _t")).isEmpty();
    assertThat(derive("a := 5")).contains("removed derivation a := _t");
    derive("c := b", "a := a + 1");

    assertThat(derive("b := 7")).contains("the earlier b := _t stays in use for c");
    assertThat(query("select distinct a, b, c from t")).containsExactly("6|7|2");
    assertThat(dictionary.choices().derivations()).hasSize(6);
  }

  @Test
  void aChainOrAnExpressionThatIsTooDeepIsRefused() {
    Stream<String> chain =
        Stream.concat(Stream.of("x := id"), Collections.nCopies(100, "x := x + 1").stream());
    assertThat(refusal(() -> derive(chain.toArray(String[]::new))))
        .contains("line 101, x: it ends a chain of more than 100");
    assertThat(refusal(() -> derive("y := id" + " + id".repeat(900))))
        .contains("nested too deeply");
  }

  @Test
  void aDerivationThatAnotherUsesIsNotRemoved() {
    derive(AGE, ADULT);
    assertThat(refusal(() -> DerivationEdits.remove(dictionary, List.of("age", "adlt"))))
        .contains("the derivation adult uses it", "Did you mean adult?");
  }

  @Test
  void anEditThatWouldBreakADerivationIsRefusedByName() throws IOException {
    derive(AGE, ADULT);
    assertThat(
            List.of(
                refusal(() -> set("BORN", null, "FOED")),
                refusal(() -> set("BORN", "character", null)),
                refusal(() -> apply(export().delete("BORN")))))
        .allMatch(message -> message.contains("age: the edit would break it"));
    assertThat(refusal(() -> set("ID", null, "ADULT"))).contains("adult: it would hide");
    apply(
        export().set("BORN", "uniname", "FOED").set("derive", "age", "expression", "year - FOED"));
    assertThat(query("select FOED, age from t where id = 3")).containsExactly("2002|18");
  }

  @Test
  void aDerivationThatANewClassBreaksIsLeftOutWithAWarningUntilItIsMended() {
    derive(AGE, ADULT, "twice := 2 * id");
    assertThat(part(2021, "select 4 as id, 'unknown' as born, 1 as twice"))
        .contains(
            "the derivation age is left out",
            "adult is left out",
            "takes the place of the variable TWICE");
    assertThat(table()).startsWith("BORN|ID|TWICE");
    set("BORN", "integer", null);
    assertThat(query("select adult from t where id = 3")).containsExactly("true");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 9999})
  void aDerivationThatFailsOnAnyRowOfANewPartIsWarnedOf(int row) {
    derive(AGE, "p := id::int");
    part(
        2020,
        "select if(range = " + row + ", 3112994321, range) as id, 2002 as born from range(10000)");
    assertThat(told.notices())
        .singleElement()
        .satisfies(
            notice -> {
              assertThat(notice.text())
                  .contains("the derivation p fails on the data", "3112994321");
              assertThat(notice.textWithoutValues()).doesNotContain("3112994321");
            });
    assertThat(derive("p := try_cast(id as int)")).doesNotContain("fails");
  }
}

package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.XptBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XportTest extends CommandWorkspace {

  @ParameterizedTest
  @ValueSource(ints = {5, 8})
  void numbersAreExactAndZeroIsZero(int version) throws IOException {
    Random random = new Random(version);
    List<Double> numbers = new ArrayList<>(List.of(0.0, 1.0, -0.1, 1e-15, 3.000000000000004));
    random
        .doubles(200)
        .forEach(
            fraction -> numbers.add((fraction - 0.5) * Math.pow(10, random.nextInt(100) - 50)));
    XptBuilder file =
        new XptBuilder(version, "T").number("x", "", "").number("d", "DATE", "").text("s", 3);
    numbers.forEach(number -> file.row(number, 20_394, "ø"));
    bytes("t2000.xpt", file.row('A', null, null).bytes());
    build();
    assertThat(query("select x from t where x is not null"))
        .map(Double::valueOf)
        .containsExactlyElementsOf(numbers);
    assertThat(query("select x_missing, d, s, count(*) from t group by all order by 1"))
        .containsExactly("A|null|null|1", "null|2015-11-02|ø|205");
  }

  @Test
  void version8HasLongNamesAndLabelsAndCountsItsBlankRows() throws IOException {
    String label = "A label that is far longer than the forty characters of version five";
    bytes(
        "t2000.xpt",
        new XptBuilder(8, "T").number("a_name_of_some_length", "", label).row(1).bytes());
    bytes("u2000.xpt", new XptBuilder(8, "U").text("s", 2).row("a").row("").bytes());
    build();
    assertThat(query("select uniname, label from dictionary.variables where register = 't'"))
        .containsExactly("A_NAME_OF_SOME_LENGTH|" + label);
    assertThat(query("select s from u")).containsExactly("a", "null");
  }

  @Test
  void ofSeveralDataSetsTheFirstIsReadUnlessAnotherIsNamed() throws IOException {
    bytes(
        "t2000.xpt",
        new XptBuilder(5, "ONE")
            .number("a", "", "")
            .row(1)
            .bytes(new XptBuilder(5, "TWO").number("a", "", "").row(2).row(3)));
    assertThat(build()).contains("only its data set ONE was read, and not TWO; --sheet");
    assertThat(query("select a from t")).containsExactly("1.0");
    build("--sheet", "two");
    assertThat(query("select a from t")).containsExactly("2.0", "3.0");
  }
}

package dev.annals.internal.harmonise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RecodeCounts;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.ScanningProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recodes that are so many that a cell is looked up among them, and not tested against each. */
class ManyRecodesTest extends RegisterFixture {
  private static final int CELLS = 900;

  private final List<Recode> recodes = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"bigint, 1", "bigint, 1000003", "double, 1", "double, 1024", "integer, 3"})
  void recodesNumbersThatLieCloseOrFarApart(String type, long step) {
    recodeAtRandom(type, i -> Long.toString((i - 300) * step), i -> Integer.toString(i * 7 - 90));
  }

  @Test
  void recodesTextThatHoldsAnyCharacter() {
    List<String> marks = List.of(";", "=", "|", "'", "æ", "😀", "{0}", "~^#@", "\\", "?");
    recodeAtRandom("varchar", i -> "c" + marks.get(i % 10) + i, i -> marks.get(i % 7) + "v" + i);
  }

  @Test
  void recodesNumbersToText() {
    recodeAtRandom("bigint", Integer::toString, i -> "Å".repeat(i % 5) + "v" + i);
  }

  @Test
  void aCellThatSpellsSeveralEntriesMatchesNone() {
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      add("k" + i, "v");
      int first = i;
      IntStream.range(0, 100).forEach(second -> cells.add("k" + first + "=v;k" + second));
    }
    part(2020, "select unnest(string_split('" + String.join(" ", cells) + "', ' ')) as X");
    apply();
    assertThat(query("select X from t")).isEqualTo(cells);
  }

  @Test
  void anExactCodeGoesBeforeTheSameNumberAndBothBeforeARange() {
    part(2020, "select unnest(['7', ' 07', '007', '150', '150.5', '250', '900', null]) as X");
    part(2021, "select unnest([7, 150, 150.5, 199.5, 250, 900])::double as X");
    add("100 thru 300", "-1");
    add("150.5", "-2");
    IntStream.range(0, 200).forEach(i -> add(Integer.toString(i), Integer.toString(i + 1000)));
    recodes.add(new Recode("X", YearSet.between(2020, 2020), "007", "1007"));
    apply();
    assertThat(query("select X::double from t"))
        .containsExactly(
            "1007.0", "1007.0", "1007.0", "1150.0", "-2.0", "-1.0", "900.0", "null", "1007.0",
            "1150.0", "-2.0", "-1.0", "-1.0", "900.0");
  }

  /** Recodes half the codes to a value, to missing or to themselves, and checks every cell. */
  private void recodeAtRandom(String type, IntFunction<String> code, IntFunction<String> value) {
    Random random = new Random(19);
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < CELLS; i++) {
      int draw = random.nextInt(8);
      String to = draw == 0 ? null : draw < 4 ? value.apply(i) : code.apply(i);
      if (draw <= 4) {
        add(code.apply(i), to);
      }
      expected.add(String.valueOf(to));
    }
    expected.add("null");
    String cells =
        SqlFragments.render(
            DSL.list(IntStream.range(0, CELLS).mapToObj(code).map(DSL::inline).toList()));
    part(2020, "select unnest([" + cells + ", null])::" + type + " as X");
    RegisterDictionary before = dictionary;
    apply();

    assertThat(query("select regexp_replace(X::varchar, '[.]0$', '') from t")).isEqualTo(expected);
    assertThat(SqlFragments.render(dictionary.conversions().get(0).value()))
        .contains("string_split");
    Map<Recode, Long> counts =
        RecodeCounts.ofAdded(before, dictionary, new ScanningProbe(session, Map.of()));
    assertThat(counts.values()).hasSizeGreaterThan(CELLS / 3).containsOnly(1L);
  }

  private void add(String from, @Nullable String to) {
    recodes.add(new Recode("X", YearSet.ALL, from, to));
  }

  private void apply() {
    edit(current -> current.choices().with(Recode.class, recodes));
  }
}

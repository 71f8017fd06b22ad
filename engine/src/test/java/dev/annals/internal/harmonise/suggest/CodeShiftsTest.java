package dev.annals.internal.harmonise.suggest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CodeShiftsTest {
  @Test
  void aCodeIsNewOrGoneOnlyIfNoYearBeforeOrAfterHasIt() {
    assertThat(shifts("M:5 K:5", "1:2 2:2", "M:5 K:5"))
        .containsExactly("2001: new 1, 2", "2002: gone 1, 2");
    assertThat(shifts("1:9 2:1", "2:4 4:1 9:1", "1:2", "1:4 2:1")).isEmpty();
    assertThat(shifts("1:50 2:50", "1:45 2:45 3:10", "1:50 3:10"))
        .containsExactly("2001: new 3", "2002: gone 2");
  }

  @Test
  void nothingIsNewAfterAYearWhoseCodesAreNotAllKnown() {
    List<CodeCounts> years = years("1:50 2:50", "1:50 2:50", "1:45 2:45 3:10");
    years.set(0, new CodeCounts(2000, 1000, Map.of("1", 50L)));
    assertThat(CodeShifts.of(years)).isEmpty();
  }

  @Test
  void codesThatKeepLeavingAndReturningAreNoShift() {
    assertThat(shifts("1:50 2:50", "2:50 3:50", "1:50 3:50", "2:50 4:50", "1:50 3:50", "2:50 4:50"))
        .isEmpty();
  }

  @Test
  void aLastingStepInAShareIsAShiftAndATrendIsNot() {
    assertThat(shifts("1:51 4:49", "1:55 4:45", "1:99 4:1", "1:98 4:2"))
        .containsExactly("2002: 4 falls from 45-49% to 1-2%");
    String[] trend =
        IntStream.range(1, 20)
            .mapToObj(i -> "1:" + (10_000 - 300 * i) + " 2:" + 300 * i)
            .toArray(String[]::new);
    assertThat(shifts(trend)).isEmpty();
  }

  @Test
  void samplesOfOneDistributionSeldomShift() {
    Random random = new Random(1);
    int shifting = 0;
    for (int variable = 0; variable < 300; variable++) {
      int codes = random.nextInt(2, 12);
      int cells = random.nextInt(30, 500);
      List<CodeCounts> years = new ArrayList<>();
      for (int year = random.nextInt(2, 15); year > 0; year--) {
        Map<String, Long> counts = new HashMap<>();
        random
            .doubles(cells)
            .forEach(draw -> counts.merge("c" + (int) (codes * draw * draw), 1L, Long::sum));
        years.add(new CodeCounts(2020 - year, cells, counts));
      }
      shifting += CodeShifts.of(years).isEmpty() ? 0 : 1;
    }
    assertThat(shifting).isLessThanOrEqualTo(3);
  }

  private static List<String> shifts(String... years) {
    return CodeShifts.of(years(years)).stream().map(CodeShifts.YearShift::text).toList();
  }

  /** Years from 2000 on, each written as codes with their counts. */
  private static List<CodeCounts> years(String... written) {
    List<CodeCounts> years = new ArrayList<>();
    for (String year : written) {
      Map<String, Long> codes = new HashMap<>();
      for (String code : year.split(" ", -1)) {
        codes.put(code.substring(0, 1), Long.parseLong(code.substring(2)));
      }
      years.add(
          new CodeCounts(
              2000 + years.size(), codes.values().stream().mapToLong(n -> n).sum(), codes));
    }
    return years;
  }
}

package dev.annals.internal.use.report;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.ReportOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisclosureRulesTest {
  /** Someone who knows the rule and the rows must still be left with a choice. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5, 8})
  void noSmallCountIsShownOrCanBeWorkedOut(int minCount) {
    DisclosureRules disclosure =
        DisclosureRules.of(
            ReportOptions.defaults().withValues(false).withMinCount(minCount), Path.of("store"));
    for (int rows = minCount; rows <= 6 * minCount; rows++) {
      // The map also tells whether a year has invalid cells, and whether it has any cells.
      splits(rows).stream()
          .collect(
              groupingBy(
                  c -> List.of(disclosure.split(c[0], c[1], c[2]), c[1] > 0, c[0] + c[1] > 0)))
          .forEach(
              (seen, candidates) -> {
                CellSplit split = (CellSplit) seen.get(0);
                assertThat(List.of(split.valid(), split.invalid(), split.missing()))
                    .noneMatch(count -> count.weight() > 0 && count.weight() < minCount);
                for (int i = 0; i < 3; i++) {
                  int kind = i;
                  List<Integer> possible =
                      candidates.stream().map(cells -> cells[kind]).distinct().toList();
                  assertThat(
                          possible.size() > 1
                              || possible.get(0) == 0
                              || possible.get(0) >= minCount)
                      .as("%s tells %s", seen, possible)
                      .isTrue();
                }
              });
    }
  }

  @Test
  void aTotalThatLeavesOutHiddenCountsIsATrueLowerBound() {
    DisclosureRules disclosure =
        DisclosureRules.of(ReportOptions.defaults().withValues(false), Path.of("store"));
    assertThat(
            ShownCount.sum(LongStream.of(9, 4, 4, 4).mapToObj(disclosure::count).toList()).text())
        .isEqualTo("≥9");

    for (int[] cells : splits(20)) {
      ShownCount total =
          CellSplit.sum(
                  List.of(
                      disclosure.split(cells[0], cells[1], cells[2]), disclosure.split(1, 0, 30)))
              .valid();
      if (total.weight() > 0) {
        assertThat(total.text()).isEqualTo("≥" + total.floor());
        assertThat(total.floor()).isBetween(5L, cells[0] + 1L);
      }
    }
  }

  private static List<int[]> splits(int rows) {
    return IntStream.rangeClosed(0, rows)
        .boxed()
        .flatMap(
            valid ->
                IntStream.rangeClosed(0, rows - valid)
                    .mapToObj(invalid -> new int[] {valid, invalid, rows - valid - invalid}))
        .toList();
  }
}

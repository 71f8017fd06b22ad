package dev.annals.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RenamedFilesTest extends CommandWorkspace {
  /** Writes the first events of a series in which one happens every ten days. */
  private void events(String name, String header, int count) throws IOException {
    String others = ",x".repeat(header.split(",", -1).length - 2);
    text(
        name,
        header,
        IntStream.range(0, count)
            .mapToObj(
                n -> (n * 7919 % 10007) + "," + LocalDate.of(2015, 1, 1).plusDays(10L * n) + others)
            .collect(joining("\n")));
  }

  private List<String> remedies() {
    return Annals.build(List.of(raw()), store()).notices().stream()
        .flatMap(notice -> notice.remedy().stream())
        .toList();
  }

  @Test
  void narrowRegistersAreOneOnlyIfOneHasAllTheColumnsOfTheOther() throws IOException {
    events("births2018.csv", "pnr,day,place,weight", 3);
    events("deaths2019.csv", "pnr,day,place,cause", 4);
    assertThat(remedies()).isEmpty();
    events("dod2020.csv", "pnr,day,place,cause,manner", 5);
    assertThat(remedies()).containsExactly("--register", "dod=deaths");
  }

  @Test
  void likeColumnsDoNotDisplaceTheRemedyOfRowsThatCountTwice() throws IOException {
    events("cancer2010.csv", "pnr,day,place,code", 3);
    assertThat(remedies()).isEmpty();
    events("dod2021.csv", "pnr,day,place,code", 284);
    events("dod2022.csv", "pnr,day,place,code", 334);
    assertThat(remedies()).containsExactly("--cumulative", "dod");
  }
}

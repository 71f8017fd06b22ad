package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Public collections, as their publishers name them. The figures are those of pandas. */
@Tag("acceptance")
class CollectionsTest extends PlacingWorkspace {

  private String firstBuild(String collection) {
    return annals("build", shared("collections/" + collection), "-o", store()).all();
  }

  /** Runs the printed command with these years in place of those that it cannot know. */
  private void mend(String printed, int... years) {
    String command = offered(printed);
    for (int year : years) {
      command = command.replaceFirst("=YEAR", "=" + year);
    }
    paste(command);
    assertThat(query("select distinct register from dictionary.sources")).hasSize(1);
  }

  @Test
  void nhanes() {
    mend(firstBuild("nhanes"), 2001, 2003, 2005, 2007, 2009, 2011, 2013, 2015, 2017, 2021, 2020);
    assertThat(query("select count(*), sum(RIDAGEYR)::bigint, count(distinct year) from demo"))
        .containsExactly("118844|3839826|11");
    assertThat(query("select distinct period from demo where year = 2020")).containsExactly("P");
  }

  @Test
  void afrobarometer() {
    mend(firstBuild("afrobarometer"), 2013, 2015, 2018);
    assertThat(placed())
        .containsExactly("tun 2013 r5 1200", "tun 2015 r6 1200", "tun 2018 r7 1199");
  }

  @Test
  void hud() {
    String first = firstBuild("hud");
    assertThat(query("select year from dictionary.sources")).containsExactly("2018");
    mend(first);
    assertThat(query("select min(year), max(year), count(*) from \"pit-counts-by-state\""))
        .containsExactly("2007|2018|660");
  }

  @Test
  void happiness() {
    assertThat(firstBuild("happiness")).doesNotContain("To mend it: annals build");
    assertThat(
            query("select count(distinct register), count(*), sum(rows) from dictionary.sources"))
        .containsExactly("1|6|935");
  }
}

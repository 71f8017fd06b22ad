package dev.annals.internal.use.check.compare;

import static dev.annals.internal.base.message.MarkedText.value;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SliceComparerTest {
  /** Each case lists the slices as {@code name=rows}, and then the findings. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "2010=900 2011=1300 2012=1900 2013=2700 2014=3900 # ",
        "2010=12 2011=30 2012=9 2013=25 # ",
        "2010=9000 2011=9100 2012=4000 2013=9300 2014=9350 # 2012 rows",
        "2010=9000 2011=9100 2012=4000 2013=4050 2014=4100 # 2012 rows",
        "2010=9000 2011=9100 2012=4000 2013=4050 2014=9400 # 2012 rows",
        "2010=4000 2011=9100 2012=9200 2013=9300 # 2010 rows",
        "2010=9000 2011=4000 # 2011 rows",
        "2010=9000 2011=4000 2012=9000 # 2011 rows",
        "2010=9000 2011=4000 2012=9100 2013=18400 2014=9200 2015=9300 # 2011 rows, 2013 rows",
        "2010=9000 2011=0 2012=9100 2013=9200 # 2011 rows",
        "2001=50 2003=50 2005=50 2007=50 2010=50 # ",
        "2001=50 2003=50 2005=50 2006=50 2007=50 2008=50 2009=50 # ",
        "2001=50 2003=50 2007=50 2009=50 # 2005 gap",
        "2010=50 2011=50 2014=50 2015=50 # 2012 gap",
        "201001=50 201002=50 201004=50 201005=50 # 201003 gap",
        "201003=50 201006=50 201009=50 201012=50 # ",
        "2010Q3=900 2010Q4=900 2011Q1=900 2011Q2=900 2011Q3=900 2011Q4=900 2012Q1=900 # ",
        "201012=900 201112=900 201203=900 201206=900 201209=900 201212=900 # "
      })
  void rowsAreComparedAllowingForTrendChanceAndRhythm(String slices, @Nullable String expected) {
    assertThat(ofRows(Stream.of(slices.split(" ")).map(SliceComparerTest::slice).toList()))
        .isEqualTo(requireNonNullElse(expected, ""));
  }

  /** The rows have seasons, and are cut to 40% from the first quarter given to the second. */
  @ParameterizedTest
  @CsvSource({
    "2099Q1, 2099Q1, ''",
    "2013Q3, 2013Q3, 2013Q3 rows",
    "2013Q3, 2099Q1, 2013Q3 rows",
    "2013Q4, 2014Q1, 2013Q4 rows",
    "2013Q1, 2013Q4, 2013 rows",
    "2013Q1, 2099Q1, 2013 rows"
  })
  void aChangeInQuartersIsOneFindingWhereItBegins(String from, String to, String expected) {
    List<TimeSlice> slices = new ArrayList<>();
    for (int i = 0; i < 28; i++) {
      String name = (2010 + i / 4) + "Q" + (i % 4 + 1);
      boolean isCut = name.compareTo(from) >= 0 && name.compareTo(to) <= 0;
      slices.add(slice(name + "=" + (i % 4 == 2 ? 300 + i : 900 + 3 * i) * (isCut ? 4 : 10)));
    }
    assertThat(ofRows(slices)).isEqualTo(expected);
  }

  @Test
  void aPageWithoutValuesCanHideCellsAndSmallCounts() {
    FindingText text =
        FindingText.of(
            value(85),
            " ",
            FindingText.rows(3),
            " ",
            new FindingText.RowShare(98, 100),
            " ",
            FindingText.rows(5000));
    assertThat(text.marked().text()).isEqualTo("85 3 rows 98.0% 5,000 rows");
    assertThat(text.marked(count -> count >= 5).withoutValues())
        .isEqualTo("[…] […] rows […] 5,000 rows");
  }

  private static TimeSlice slice(String text) {
    String name = text.substring(0, text.indexOf('='));
    return new TimeSlice(
        Integer.parseInt(name.substring(0, 4)),
        name.length() > 4 ? name : null,
        Long.parseLong(text.substring(name.length() + 1)),
        Map.of());
  }

  private static String ofRows(List<TimeSlice> slices) {
    return new SliceComparer(slices)
        .ofRows().stream()
            .map(one -> one.at().name() + " " + one.kind().text())
            .sorted()
            .collect(joining(", "));
  }
}

package dev.annals.internal.source.read.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.sql.dictionary.SourceCodes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CodeListTest {
  private static final DateEncoding SECONDS_FROM_1970 =
      new DateEncoding("SPSS", DateEncoding.DATES, DateEncoding.SECOND, micros -> micros);

  private final CodeList codes = new CodeList();

  @Test
  void aCodeThatIsNoTimeKeepsItsNumber() {
    codes.label(-3600, "Missing");
    codes.label(43_200, "Noon");
    codes.missing(-3600, -3600);
    assertThat(codes.of(ColumnStorage.TIME, SECONDS_FROM_1970))
        .isEqualTo(
            new SourceCodes(Map.of("-3600", "Missing", "12:00:00", "Noon"), List.of("-3600")));
  }

  @Test
  void aCodeThatIsNoWholeDateKeepsItsNumber() {
    codes.label(99, "Refused");
    assertThat(codes.of(ColumnStorage.DATE, SECONDS_FROM_1970).labels())
        .isEqualTo(Map.of("99", "Refused"));
  }

  @Test
  void aMissingRangeThatEndsWithinADayCoversNoLaterDates() {
    codes.missing(0, 99);
    codes.missing(1, 2 * 86_400);
    assertThat(codes.of(ColumnStorage.DATE, SECONDS_FROM_1970).missing())
        .containsExactly("1970-01-01 thru 1970-01-01", "1970-01-02 thru 1970-01-03");
  }
}

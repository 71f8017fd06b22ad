package dev.annals.internal.base.message;

import static dev.annals.internal.base.message.MarkedText.quoted;
import static dev.annals.internal.base.message.UserNotice.warning;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Notice;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SummaryBuilderTest {
  @Test
  void namesThatMayBeCellsAreValuesInAnyCaseAndQuotingWheneverTheyWereTold() {
    SummaryBuilder summary = new SummaryBuilder();
    summary.tell(warning("test", "Bø has ", quoted("x"), ": merge 'O'\\''BRIEN' BØRN").about("t"));
    SummaryBuilder ofPart = new SummaryBuilder();
    ofPart.treatAsValues(Stream.of("O'Brien", "bø"));
    summary.add(ofPart);

    Notice notice = summary.notices().get(0);
    assertThat(notice.text()).isEqualTo("t: Bø has \"x\": merge 'O'\\''BRIEN' BØRN");
    assertThat(notice.textWithoutValues())
        .isEqualTo("t: […] has \"[…]\": merge '[…]'\\''[…]' BØRN");
  }
}

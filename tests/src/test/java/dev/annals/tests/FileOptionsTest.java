package dev.annals.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Reading options for one file, and the printed commands that use them. */
class FileOptionsTest extends PlacingWorkspace {
  private static final String PAY = "town,n\nAby,1\nBro,2\nCel,4\n";

  private void text(String name, String content) throws IOException {
    bytes(name, content.getBytes(UTF_8));
  }

  @Test
  void aRemedyTouchesOnlyTheFileThatNeedsIt() throws IOException {
    text("2018/pay.csv", PAY + "Total,7\n");
    text("2019/pay.csv", PAY);
    text("2020/pay.csv", PAY + "Total,7\n\nSource: the towns\n");
    text("land2018.csv", "land,n\nDK,1\nNA,2\nSE,3\n");
    text("nail2018.csv", "size,n\n1,NA\n2,5\n");
    String command = offered(build());
    assertThat(command)
        .contains(
            "2018/pay.csv:skip-footer=1", "2020/pay.csv:skip-footer=3", "--for land2018.csv:na=");
    paste(command);
    assertThat(placed())
        .containsExactly("land 2018 3", "nail 2018 2", "pay 2018 3", "pay 2019 3", "pay 2020 3");
    assertThat(query("select count(land) from land")).containsExactly("3");
    assertThat(query("select count(n) from nail")).containsExactly("1");
  }

  @Test
  void aRemedyThatEverySourceNeedsStaysShortAndIsTakenBackForALaterFile() throws IOException {
    text("pay2018.csv", PAY + "Total,7\n");
    text("pay2019.csv", PAY + "Total,7\n");
    String command = offered(build());
    assertThat(command).endsWith(" --skip-footer 1");
    text("pay2020.csv", PAY);
    paste(offered(paste(command)));
    assertThat(placed()).containsExactly("pay 2018 3", "pay 2019 3", "pay 2020 3");
  }

  @Test
  void everySheetIsReadOnlyOfTheWorkbookThatHasYears() throws IOException {
    workbook("counts.xlsx", "2018", "2019");
    workbook("staff2020.xlsx", "staff", "scribbles");
    paste(offered(build()));
    assertThat(placed()).containsExactly("counts 2018 1", "counts 2019 1", "staff 2020 1");
  }

  @Test
  void anEncodingIsAdvisedForOneOfTwoFilesOfOneName() throws IOException {
    bytes("2018/t.csv", "town\nTroms\u00f8\n".getBytes(ISO_8859_1));
    text("2019/t.csv", "town\nTroms\u00f8\n");
    paste(offered(tryBuild().err()));
    assertThat(query("select town from t")).containsExactly("Troms\u00f8", "Troms\u00f8");
  }

  @Test
  void mistakesAreNamed() throws IOException {
    text("pay2018.csv", PAY);
    assertThat(tryBuild("--for", "pay2018.csv").err()).contains("--for takes a file and");
    assertThat(tryBuild("--for", "pay2018.csv:skip=x").err()).contains("--for pay2018.csv:");
    assertThat(build("--for", "pay2081.csv:no-quotes", "--dry-run"))
        .contains("--no-quotes names pay2081.csv, which is none");
  }
}

package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class SuggestCommandsTest extends DictionaryWorkspace {
  private static final String WARNING = "labels are unrelated";

  @Test
  void applySplitsAndMergingBackSettlesTheMatter() throws IOException {
    wave(2018, "Owns a radio");
    wave(2019, "Visits the library");
    assertThat(build()).contains(WARNING);
    assertThat(dictionary("suggest", "--format", "csv"))
        .startsWith("kind,uniname,other,command,reason,confidence,labels")
        .contains("split,Q1_2019,Q1,", ",sure,Visits the library");
    assertThat(dictionary("suggest", "--apply", "--dry-run")).contains("Q1_2019: takes");
    assertThat(build()).contains(WARNING);

    dictionary("suggest", "--apply");
    assertThat(query("select count(Q1), count(Q1_2019) from t")).containsExactly("2|2");
    dictionary("merge", "Q1", "Q1_2019");
    assertThat(build()).doesNotContain(WARNING);
  }

  @Test
  void mappingOnPurposeOrDismissingSilencesTheWarning() throws IOException {
    wave(2018, "Owns a radio");
    wave(2019, "Visits the library");
    build();
    dictionary("map", "Q1", "2019:Q1");
    assertThat(build()).doesNotContain(WARNING);

    wave(2020, "Keeps goats");
    assertThat(build()).contains(WARNING, "Keeps goats");
    assertThat(dictionary("dismiss", "q1")).contains("Q1 keeps its columns in 2020");
    assertThat(export().rows("dismissed")).contains("Q1|split||2019", "Q1|split||2020");
    Files.delete(store().resolve("registers.duckdb"));
    assertThat(build()).doesNotContain(WARNING);
  }

  private void wave(int year, String label) throws IOException {
    SasWriter writer = new SasWriter().number("Q1").labelled(label);
    writer.row(1);
    writer.row(2);
    sas("t" + year + ".sas7bdat", writer);
  }
}

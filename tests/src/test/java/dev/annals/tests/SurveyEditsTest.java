package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Harmonises three rounds of a real survey by command. */
@Tag("acceptance")
class SurveyEditsTest extends DictionaryWorkspace {
  @Test
  void afrobarometersRegionsAreAlignedAndItsRefusalsMissing() throws IOException {
    Path rounds = shared("collections/afrobarometer");
    bytes("t2013.sav", Files.readAllBytes(rounds.resolve("tun_r5_data.sav")));
    bytes("t2015.sav", Files.readAllBytes(rounds.resolve("tun_r6_data_en.sav")));
    bytes("t2018.sav", Files.readAllBytes(rounds.resolve("tun_r7_data.sav")));
    build();
    String oldest = "select max(Q1)::int from t";
    assertThat(query(oldest)).containsExactly("999");
    assertThat(dictionary("show"))
        .contains(
            "2013: Q52a. How often news media abuses its freedom; 2015: Q52a. Trust president");

    dictionary("align", "REGION");
    dictionary("missing", "Q1", "--label", "refused", "--label", "Don't know");

    assertThat(
            query(
                "select REGION::int, count(*) from t where REGION in (select value::double from"
                    + " dictionary.labels where uniname = 'REGION' and trim(label) = 'Sfax') group"
                    + " by 1"))
        .containsExactly("1594|204");
    assertThat(Integer.parseInt(query(oldest).get(0))).isBetween(80, 120);
  }
}

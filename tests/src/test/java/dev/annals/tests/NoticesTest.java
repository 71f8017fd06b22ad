package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the commands say, to a person and to a program. */
class NoticesTest extends CommandWorkspace {
  private static List<String> kinds(Ran ran) {
    return JsonParser.parseString(ran.out()).getAsJsonArray().asList().stream()
        .map(
            notice ->
                notice.getAsJsonObject().get("level").getAsString()
                    + " "
                    + notice.getAsJsonObject().get("kind").getAsString())
        .toList();
  }

  @Test
  void aBuildGivesItsWarningsAndFailuresAsDataAndWithTheirRemedies() throws IOException {
    text("t2020.csv", "a b", "1 2", "3 4");
    bytes("u.csv", new byte[] {'a', '\n', (byte) 0xF8, '\n'});

    Ran ran = tryBuild("--year-pattern", "x(\\d+)", "--format", "json");

    assertThat(ran.status()).isEqualTo(1);
    assertThat(kinds(ran)).contains("warning idle-option", "failure wrong-encoding");
    assertThat(ran.out()).contains("\"remedy\":[\"--encoding\",\"u.csv=windows-1252\"]");
    assertThat(ran.err()).containsPattern("To add it: .* --encoding u.csv=windows-1252");
  }

  @Test
  void undatedRowsAreCountedAndAnEditAndARemovalGiveData() throws IOException {
    text("t2020.csv", "a", "1");
    text("t.csv", "a", "2", "3");
    assertThat(build()).contains("t: 2020, 3 rows (2 undated), 1 variable");

    assertThat(
            kinds(
                annals(
                    "dictionary",
                    "set",
                    store(),
                    "t",
                    "A",
                    "--class",
                    "numeric",
                    "--format",
                    "json")))
        .singleElement()
        .asString()
        .startsWith("change ");
    assertThat(kinds(annals("remove", store(), "t", "--years", 2020, "--format", "json")))
        .contains("warning undated-rows");
  }

  @Test
  void theFirstRowOfAFileWithoutAHeaderReachesNoLog() throws IOException {
    text("t2019.csv", "pnr,name,town", "0202801111,Berg,Berg");
    build();
    text("t2020.csv", "0101901234,Hansen,Hansen", "0202801111,Berg,Berg", "0303701111,Dahl,Dahl");
    assertThat(build()).contains("0101901234", "HANSEN");
    succeeded(annals("dictionary", "merge", store(), "t", "NAME", "HANSEN"));
    succeeded(annals("build", raw().resolve("t2020.csv"), "-o", store(), "--col-names", "a,b,c"));

    Path logs = store().resolve(".annals/logs");
    assertThat(files(logs)).hasSize(4);
    for (String log : files(logs)) {
      assertThat(Files.readString(logs.resolve(log)))
          .doesNotContainIgnoringCase("0101901234", "hansen");
    }
  }
}

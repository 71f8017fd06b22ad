package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The fixture is the part that the first release wrote of this file, with its two notes as rows.
 */
class CorrectedReadingTest extends CommandWorkspace {
  private Path source;

  @BeforeEach
  void storeOfTheFirstRelease() throws IOException {
    source =
        text("t2020.csv", "id,town,pay", "1,A,10", "2,B,20", "\"Total: 2\",,", "Page 1 of 1,,");
    Path part = Files.createDirectories(store().resolve("t/year=2020")).resolve("part-0.parquet");
    try (InputStream in = getClass().getResourceAsStream("/released/1-misread-footer.parquet")) {
      Files.copy(in, part);
    }
    String id =
        PartInventory.published(StoreLayout.at(store()))
            .parts()
            .iterator()
            .next()
            .provenance()
            .sources()
            .get(0)
            .origin()
            .id();
    Files.writeString(
        Files.createDirectories(store().resolve(".annals")).resolve("relocations.json"),
        new Gson()
            .toJson(Map.of(id, new SourceRecord.Location(source.toRealPath().toString(), 0))));
  }

  @Test
  void verifyExcusesThePartAndABuildWithoutInputsReadsItAgainOnce() {
    assertThat(succeeded(annals("verify", store())))
        .contains("outdated")
        .doesNotContain("not sound");
    assertThat(succeeded(annals("build", "-o", store()))).contains("may have misread", "t2020.csv");
    assertThat(query("select count(*), sum(id) from t")).containsExactly("2|3");
    assertThat(build()).contains("1 unchanged").doesNotContain("misread");
  }

  @Test
  void aSourceThatHasOtherBytesOrIsGoneKeepsItsRows() throws IOException {
    text("t2020.csv", "id,town,pay", "9,Z,90");
    assertThat(succeeded(annals("build", "-o", store()))).contains("gone or have changed");
    Files.delete(source);
    assertThat(succeeded(annals("build", "-o", store()))).contains("gone or have changed");
    assertThat(query("select count(*) from t")).containsExactly("4");
  }
}

package dev.annals.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each zip under {@code released} is a store of one format version, with its workbooks and the
 * answers that it gave. Its sources are gone. It has second deliveries, labels, missing codes, an
 * invalid cell, each kind of choice, and a table of the user's own.
 */
@ParameterizedClass
@MethodSource("versions")
class ReleasedStoreTest extends CommandWorkspace {
  private final int version;

  ReleasedStoreTest(int version) {
    this.version = version;
  }

  static IntStream versions() {
    return IntStream.rangeClosed(1, StoreLayout.FORMAT_VERSION);
  }

  @BeforeEach
  void unpack() throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(getClass().getResourceAsStream("/released/" + version + ".zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (!entry.isDirectory()) {
          Path file = folder.resolve(entry.getName());
          Files.createDirectories(file.getParent());
          Files.copy(zip, file);
        }
      }
    }
  }

  @Test
  void itOpensWhole() throws IOException {
    assertWhole();
    assertAnswers("cohort", "from cohort order by all");
    assertThat(succeeded(annals("verify", store()))).contains("with 0 errors");
  }

  @Test
  void itsFootersAndBackupRestoreItsDatabase() throws IOException {
    Files.delete(store().resolve("registers.duckdb"));
    succeeded(annals("build", "-o", store()));
    assertWhole();
  }

  @Test
  void itsWorkbooksImportUnchanged() throws IOException {
    for (String register : List.of("aku", "bef", "visit")) {
      succeeded(
          annals("dictionary", "import", store(), register, folder.resolve(register + ".xlsx")));
    }
    assertWhole();
  }

  @Test
  void itTakesANewDeliveryAndGivesBackTheRowsThatItSetAside() throws IOException {
    text("bef2021.csv", "pnr,koen,indk", "00000001,2,1.5");
    build("--duplicates", "keep");
    assertThat(
            query(
                "select count(*), count(*) filter (SEX = 2 and INDKOMST = 1.5) from bef where year"
                    + " = 2021"))
        .containsExactly("93|1");
  }

  /** Each file of answers is named after its view. The user's own table is lost with a database. */
  private void assertWhole() throws IOException {
    files(folder.resolve("expected")).stream()
        .map(file -> file.replace(".csv", ""))
        .filter(view -> !view.equals("columns") && !view.equals("cohort"))
        .forEach(view -> assertAnswers(view, "from " + view + " order by all"));
    assertAnswers(
        "columns",
        "select table_name, column_name, data_type, comment from duckdb_columns() where schema_name"
            + " = 'main' and not internal and table_name <> 'cohort' order by table_name,"
            + " column_index");
  }

  private void assertAnswers(String name, String sql) {
    assertThat(folder.resolve("expected/" + name + ".csv"))
        .content(UTF_8)
        .isEqualToNormalizingNewlines(annals("query", store(), sql, "--format", "csv").out());
  }
}

package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.annals.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stores that are moved, copied or read-only. */
class MovedStoreTest extends CommandWorkspace {
  private static final String SUM = "select sum(a) as total from t";

  /** Root writes whatever the permissions say, unless it gives that right up. */
  private static final List<String> AS_ORDINARY_USER =
      List.of("/usr/bin/setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override");

  @TempDir static Path classFolder;

  private Path elsewhere() {
    return folder.resolve("Søren's données [2020] (v2)");
  }

  @BeforeEach
  void prepare() throws IOException {
    PreparedWorkspace.restore(this, classFolder, this::twoYears);
  }

  private void twoYears() throws IOException {
    text("t2020.csv", "a", "1");
    text("t2021.csv", "a", "2");
    build();
  }

  private static List<String> plainSum(Path store) {
    return sql(store.resolve("registers.duckdb").toString(), SUM);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "build -o STORE",
        "convert RAW -o STORE",
        "dictionary show STORE t",
        "dictionary suggest STORE t",
        "dictionary sort STORE t",
        "dictionary export STORE t OUT.xlsx",
        "export STORE t -o OUT.csv",
        "derive STORE t b:=a",
        "profile STORE t",
        "report STORE -o OUT.html",
        "sql STORE t",
        "verify STORE",
        "query STORE SHOW"
      })
  void anyCommandMendsAMovedStoreForEveryClient(String line) throws IOException {
    Files.move(store(), elsewhere());
    Map<String, Object> places = Map.of("STORE", elsewhere(), "RAW", raw(), "SHOW", SUM);
    succeeded(
        annals(
            Stream.of(line.split(" "))
                .map(
                    word ->
                        word.startsWith("OUT")
                            ? folder.resolve(word)
                            : places.getOrDefault(word, word))
                .toArray()));
    assertThat(plainSum(elsewhere())).containsExactly("3");
  }

  @Test
  void aCopyReadsItsOwnParquet() throws IOException {
    for (String name : files(store())) {
      Files.createDirectories(elsewhere().resolve(name).getParent());
      Files.copy(
          store().resolve(name), elsewhere().resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
    }
    text("t2021.csv", "a", "40");
    build();

    assertThat(annals("query", elsewhere(), SUM, "--format", "csv").out().lines())
        .containsExactly("total", "3");
    assertThat(plainSum(elsewhere())).containsExactly("3");
    assertThat(plainSum(store())).containsExactly("41");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReadOnlyStoreIsQueriedAndLeftAsItIs(boolean moved) throws Exception {
    Path store = moved ? Files.move(store(), elsewhere()) : store();
    byte[] database = Files.readAllBytes(store.resolve("registers.duckdb"));
    List<String> before = files(store);
    setWritable(store, false);
    try {
      boolean isRoot = Files.isWritable(store);
      assumeTrue(
          !isRoot || Files.isExecutable(Path.of(AS_ORDINARY_USER.get(0))),
          "no folder can be made read-only here");
      Ran ran =
          inOwnProcess(
              isRoot ? AS_ORDINARY_USER : List.of(),
              "query",
              store.toString(),
              SUM,
              "--format",
              "csv");
      assertThat(succeeded(ran).lines()).containsExactly("total", "3");
    } finally {
      setWritable(store, true);
    }
    assertThat(files(store)).isEqualTo(before);
    assertThat(store.resolve("registers.duckdb")).hasBinaryContent(database);
  }

  private static void setWritable(Path root, boolean writable) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      all.forEach(path -> path.toFile().setWritable(writable, writable));
    }
  }

  private static Ran inOwnProcess(List<String> prefix, String... arguments) throws Exception {
    ProcessBuilder command = ChildJvm.command(Main.class, Map.of(), (Object[]) arguments);
    command.command().addAll(0, prefix);
    return ChildJvm.run(command);
  }
}

package dev.annals.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.testing.EditedWorkbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A store that is rebuilt from its recipe equals the first, whatever commands made that one. {@code
 * -Dannals.histories=200} tries more histories.
 */
class RecipeHistoryTest extends PlacingWorkspace {
  private static final int STEPS = 24;

  private Random random = new Random(0);
  private final List<String> history = new ArrayList<>();

  static IntStream seeds() {
    int first = Integer.getInteger("annals.firstHistory", 1);
    return IntStream.range(first, first + Integer.getInteger("annals.histories", 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRebuiltStoreHasTheSameTablesAndTheSameRecipe(int seed) throws IOException {
    random = new Random(seed * 7919L);
    writeSources();
    run("build", raw().resolve("bef2019.csv"), raw().resolve("bef2018.csv"), "-o", store());
    for (int step = 0; step < STEPS; step++) {
      if (random.nextInt(4) == 0) {
        changeSources();
      } else {
        edit();
      }
    }
    assertThat(history).hasSizeGreaterThan(STEPS / 4);
    String recipe = Annals.recipe(store());
    Path file = Files.writeString(folder.resolve("annals.toml"), recipe);
    Path rebuilt = folder.resolve("rebuilt");
    String story = String.join("\n", history) + "\n" + recipe;
    Ran ran = annals("build", delivered(), "--recipe", file, "-o", rebuilt);

    assertThat(ran.status()).as("%s%s", story, ran.all()).isZero();
    assertThat(ran.err()).as(story).doesNotContain("the recipe");
    assertThat(Annals.recipe(rebuilt)).as(story).isEqualTo(recipe);
    assertThat(contents(rebuilt)).as(story).isEqualTo(contents(store()));
  }

  private void writeSources() throws IOException {
    text("bef2018.csv", "PNR,KOEN,KOM,INDKOMST", "1,1,101,10", "2,2,147,20", "3,9,101,NA");
    text("bef2019.csv", "PNR,KOEN,KOM,INDKOMST", "1,1,101,11", "2,2,147,-", "4,2,5,40");
    text("bef2020.csv", "pnr;køn;kom;indk", "1;1;101;12,5", "2;2;147;22", "2;2;147;22");
    text("bef2021.csv", "PNR,SEX,KOM,INDK", "1,M,101,13", "5,K,5,x");
    text("late/bef2019.csv", "PNR,KOEN,KOM,INDKOMST", "1,1,101,11", "2,2,147,21", "6,1,5,60");
    text("late/bef2019_2.csv", "PNR,KOEN", "7,1");
    text("visits.csv", "PNR,DATO", "1,2018-03-01", "2,2019-04-01", "1,2020-05-01", "3,");
    text("dod2020.csv", "PNR,DAG", "1,3");
    text("dod2021_v1.csv", "PNR,DAG", "1,3", "2,4");
    text("dod2021_v2.csv", "PNR,DAG", "1,3", "2,5");
    text("demo_B.csv", "PNR,AGE", "1,30");
    workbook("pay.xlsx", "2018", "2019");
    Files.writeString(folder.resolve("towns.csv"), "code,town\n101,Vest\n147,\"S\"\"yd\"\n5,\n");
  }

  /** Deletes the files that no command has read, of which a recipe can know nothing. */
  private Path delivered() throws IOException {
    if (history.stream().noneMatch(line -> line.startsWith("build " + raw() + " "))) {
      for (String name : files(raw())) {
        if (history.stream().noneMatch(line -> line.contains(raw().resolve(name).toString()))) {
          Files.delete(raw().resolve(name));
        }
      }
    }
    return raw();
  }

  private void changeSources() throws IOException {
    List<Object> command = new ArrayList<>();
    if (random.nextInt(4) == 0) {
      command.addAll(List.of("remove", store()));
      command.addAll(
          words(
              "bef --years 2019",
              "bef --years 2020-2021",
              "bef --source late/bef2019.csv",
              "dod",
              "visits --years 2019",
              "pay --years 2018"));
    } else {
      Path input = random.nextBoolean() ? raw() : raw().resolve(pick(files(raw())));
      command.addAll(List.of("build", input, "-o", store()));
      for (int i = 0; i < 2; i++) {
        List<String> flag =
            words(
                "--duplicates " + pick(List.of("latest", "all", "keep", "corrections")),
                "--na -",
                "--infer predominant",
                "--col-types PNR=c",
                "--exclude late",
                "--exclude *2020*",
                "--year-from visits=DATO",
                "--cumulative dod",
                "--version-pattern _v\\d+$",
                "--waves B=2001",
                "--sheet all",
                "--lower-names",
                "--register demo=survey",
                "--uninames " + pick(List.of("lower", "upper")));
        if (!command.contains(flag.get(0))) {
          command.addAll(flag);
        }
      }
    }
    run(command.toArray());
  }

  private void edit() throws IOException {
    List<String> names =
        query("select uniname from dictionary.variables where register = 'bef' order by 1");
    if (names.isEmpty()) {
      return;
    }
    String one = pick(names);
    String other = pick(names);
    String years = pick(List.of("2018", "2019-", "-2020", "all"));
    switch (random.nextInt(17)) {
      case 0 -> dictionary("merge", one, other);
      case 1 -> dictionary("merge", "KOEN", pick(List.of("SEX", "KØN")));
      case 2 -> dictionary("set", one, "--rename", pick(List.of("Alder", "KOEN", "a b", "INDK")));
      case 3 -> dictionary("set", one, "--class", pick(List.of("character", "integer", "factor")));
      case 4 -> dictionary("set", one, "--label", pick(List.of("", "It's \"so\"\\", "Køn\n#1")));
      case 5 -> dictionary("recode", one, "--years", years, pick(List.of("1=2", "9=", "101=5")));
      case 6 -> dictionary("map", "EARLY", "2018:" + pick(List.of("KOEN", "KOM", "INDKOMST")));
      case 7 -> dictionary("key", "PNR");
      case 8 -> dictionary("rule", "known", "\"" + one + "\" is not null");
      case 9 -> dictionary("link", one, "bef." + other);
      case 10 ->
          dictionary(
              "lookup",
              "KOM",
              "--from",
              folder.resolve("towns.csv"),
              "--key",
              "code",
              "--value",
              "town",
              "--years",
              years,
              pick(List.of("--labels", "--as=TOWN")));
      case 11 ->
          run("derive", store(), "bef", "d" + random.nextInt(2) + " := \"" + one + "\" is null");
      case 12 ->
          run(
              "define",
              store(),
              pick(List.of("a", "b")),
              "SELECT \"" + one + "\", year -- it's\nFROM " + pick(List.of("bef", "bef", "a")));
      case 13 -> dictionary("undo");
      case 14 -> run("check", store(), "bef", "--accept", "--note", "seen");
      case 15 -> dictionary("dismiss", one, other);
      default -> editWorkbook(one, other);
    }
  }

  /** Only a workbook orders variables, leaves one out, and labels a value. */
  private void editWorkbook(String one, String other) throws IOException {
    Path file = folder.resolve("bef.xlsx");
    Annals.dictionary(store(), "bef").replaceWorkbook(file);
    EditedWorkbook book = new EditedWorkbook(file);
    switch (random.nextInt(3)) {
      case 0 -> book.moveLast(one);
      case 1 -> book.delete(one);
      default -> book.add("labels", other, "1", "one");
    }
    dictionary("import", book.save());
  }

  private void dictionary(String command, Object... arguments) {
    run(
        Stream.concat(Stream.of("dictionary", command, store(), "bef"), Stream.of(arguments))
            .toArray());
  }

  /** Many random commands are refused, which belongs to a history too. */
  private void run(Object... arguments) {
    Ran ran = annals(arguments);
    assertThat(ran.status()).as(ran.all()).isNotEqualTo(2);
    if (ran.status() == 0 || ran.out().contains("Sources ")) {
      history.add(Stream.of(arguments).map(Object::toString).collect(joining(" ")));
    }
  }

  /**
   * The columns, types, labels and rows of each register and defined table, and its value labels.
   */
  static List<String> contents(Path store) {
    String database = store.resolve("registers.duckdb").toString();
    List<String> lines = new ArrayList<>();
    lines.addAll(
        sql(
            database,
            "select table_name, column_name, data_type, comment from duckdb_columns() where"
                + " schema_name = 'main' and not internal order by table_name, column_index"));
    lines.addAll(
        sql(
            database,
            "select register, uniname, years, value, label from dictionary.labels order by all"));
    for (String view :
        sql(
            database,
            "select view_name from duckdb_views() where schema_name = 'main' and not internal and"
                + " sql not like '%no longer works%' order by 1")) {
      lines.addAll(sql(database, "select columns(*)::varchar from \"" + view + "\""));
    }
    return lines;
  }

  private List<String> words(String... lines) {
    return List.of(pick(List.of(lines)).split(" "));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}

package dev.annals.tests;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Recipes that are written by hand, are mistaken, or meet another project's files. */
class RecipeTest extends PlacingWorkspace {

  @Test
  void aRecipeByHandAppliesToSourcesThatItDoesNotList() throws IOException {
    text("bef2018.csv", "pnr,koen,kom", "1,1,101", "2,-,147");
    text("bef2019.csv", "pnr,sex,kom", "1,9,101");
    text("old/bef2018.csv", "pnr", "7");
    String recipe =
        """
        exclude = ["old"]
        [registers.BEF]
        reading.na = ["-"]
        columns = [{ name = "koen", uniname = "SEX" }]
        order = ["pnr", "sex"]
        lookups = [{ uniname = "kom", target = "TOWN", table = "towns" }]
        [[registers.BEF.recodes]]
        uniname = "sex"
        from = 9
        to = 2
        [lookup-tables.towns]
        101 = "Vest"
        147 = "Syd"
        [tables.men]
        sql = "SELECT PNR FROM bef WHERE SEX = 1"
        """;
    Path file = Files.write(raw().resolve("annals.toml"), ("\ufeff" + recipe).getBytes(UTF_16LE));

    assertThat(build("--recipe", file)).contains("Warnings  none");
    assertThat(query("select * exclude source_file from bef"))
        .containsExactly("1|1|101|Vest|2018", "2|null|147|Syd|2018", "1|2|101|Vest|2019");
    assertThat(query("from men")).containsExactly("1");
  }

  @Test
  void anotherProjectGetsTheChoicesAndHearsWhichSourcesDiffer() throws IOException {
    text("x2017.csv", "PNR,OLD", "1,5");
    text("x2018.csv", "PNR,KOEN", "1,1");
    text("x2019.csv", "PNR,KOEN", "1,1");
    text("x2016.csv", "PNR,KOEN", "1,1");
    build("--register", "bef");
    succeeded(annals("remove", store(), "bef", "--years", "2016"));
    Annals.dictionary(store(), "bef").rename("KOEN", "SEX");
    Annals.dictionary(store(), "bef").derive(List.of("twice := OLD * 2"));
    Path recipe = Files.writeString(folder.resolve("annals.toml"), Annals.recipe(store()));
    Files.delete(raw().resolve("x2017.csv"));
    text("x2019.csv", "PNR,KOEN", "1,2");
    text("x2020.csv", "PNR,KOEN", "1,3");
    Path other = Files.move(raw(), folder.resolve("other"));
    Path made = folder.resolve("new");

    Summary summary =
        Annals.build(List.of(other), made, BuildOptions.defaults().withRecipe(recipe));

    assertThat(summary.failures()).isEmpty();
    assertThat(summary.warnings())
        .contains(
            "bef: not as when the recipe was made: " + other.resolve("x2019.csv"),
            "bef: in the recipe, but not among the inputs: x2017.csv",
            "bef: not in the recipe, and placed by name: " + other.resolve("x2020.csv"));
    assertThat(sql(made.resolve("registers.duckdb").toString(), "select year, SEX from bef"))
        .containsExactly("2018|1", "2019|2", "2020|3");
  }

  @Test
  void aMistakeNamesItsLineAndMakesNoStore() throws IOException {
    text("bef2018.csv", "PNR,KOEN", "1,1");
    Map<String, String> mistakes = new LinkedHashMap<>();
    mistakes.put("order = [\"PNR\" \"KOEN\"]", "it is not TOML");
    mistakes.put("duplicates = \"all\"\n\n\nx = 1", "it is not TOML");
    mistakes.put("recode = []", "Did you mean recodes?");
    mistakes.put("reading = { skip = -1 }", "skip: the number of lines");
    mistakes.put("sources = [\"bef2081.csv\"]", "the inputs have no source bef2081.csv");
    mistakes.put("variables = [{ uniname = \"PNR\", uniclass = \"intger\" }]", "is not a class");
    mistakes.put("recodes = [{ uniname = \"KOEN\", from = 1 }]", "to is missing");
    mistakes.put("recodes = [{ uniname = \"KON\", from = 1, to = 2 }]", "no variable 'KON'");
    mistakes.put("columns = [{ name = \"KON\", uniname = \"SEX\" }]", "no source has a column");
    mistakes.put("derivations = [{ name = \"a\", expression = \"AGE + 1\" }]", "AGE");
    mistakes.put("[registers.befo]", "there is no register befo");
    for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
      Ran ran =
          tryRecipe("# mine\n[registers.bef]\nduplicates = \"keep\"\n" + mistake.getKey() + "\n");

      assertThat(ran.status()).as(ran.all()).isEqualTo(1);
      assertThat(ran.err()).contains("annals.toml", "line 4", mistake.getValue());
      assertThat(store()).doesNotExist();
    }
  }

  @Test
  void aMistakeLeavesAStoreAsItWasAndTheMendedRecipeApplies() throws IOException {
    text("bef2018.csv", "PNR,KOEN", "1,1");
    build();
    String before = Annals.recipe(store());
    text("bef2019.csv", "PNR,KOEN", "1,2");
    String edited = "uninames = \"lower\"\nplacing.waves.B = 2001\n" + before + "[tables.t]\n";

    assertThat(tryRecipe(edited + "sql = 'SELECT SEX FROM bef'").err())
        .contains("line " + (edited.lines().count() + 1), "t cannot be defined");
    assertThat(succeeded(annals("build", "-o", store()))).contains("Warnings  none");
    assertThat(Annals.recipe(store())).isEqualTo(before);

    succeeded(tryRecipe(edited + "sql = 'SELECT koen FROM bef'"));
    assertThat(query("from t")).containsExactly("1", "2");
  }

  @Test
  void sourcesAreRebuiltWhereAndHowTheyWereAdded() throws IOException {
    text("bef2019.csv", "PNR,V", "1,a", "2,b");
    text("a/bef_2019.csv", "PNR,V", "1,c");
    text("pris2019.csv", "V", "x", "y", "1");
    text("pris2018.csv", "V", "1", "2", "z");
    text("visits2020.csv", "PNR,DATO", "1,2018-03-01", "2,2019-04-01", "1,2020-05-01");
    text("visits2021.csv", "PNR,DAY", "1,2021-03-01");
    text("demo_B.csv", "PNR", "1");
    text("twin2018.csv", "V", "1");
    parquet("twin2018.parquet", "select 2 as V");
    text("fix2018.dat", "1234");
    workbook("pay.xlsx", "2018", "2019");
    Path layout =
        Files.writeString(folder.resolve("widths.csv"), "name,start,width\nA,1,2\nB,3,2\n");
    add("a/bef_2019.csv");
    Annals.dictionary(store(), "bef").rename("PNR", "ID");
    Annals.dictionary(store(), "bef").setKey(List.of("ID"));
    add("bef2019.csv", "--duplicates", "corrections");
    add("pris2019.csv", "--infer", "predominant");
    add("pris2018.csv", "--infer", "predominant");
    add("visits2020.csv", "--year-from", "DATO", "--duplicates", "keep");
    add("visits2021.csv", "--year-from", "DAY");
    add("demo_B.csv", "--waves", "B=2001");
    add("twin2018.csv");
    add("fix2018.dat", "--layout", layout);
    add("pay.xlsx", "--sheet", "all");
    succeeded(annals("remove", store(), "visits", "--years", "2019"));
    succeeded(annals("remove", store(), "pay", "--years", "2018"));
    String recipe = Annals.recipe(store());
    List<String> contents = RecipeHistoryTest.contents(store());
    Files.move(store(), folder.resolve("first"));

    assertThat(succeeded(tryRecipe(recipe))).doesNotContain("the recipe");
    assertThat(Annals.recipe(store())).isEqualTo(recipe).doesNotContain(folder.toString());
    assertThat(RecipeHistoryTest.contents(store())).isEqualTo(contents);
  }

  private void add(String name, Object... flags) {
    succeeded(
        annals(
            Stream.concat(Stream.of("build", raw().resolve(name), "-o", store()), Stream.of(flags))
                .toArray()));
  }

  private Ran tryRecipe(String text) throws IOException {
    return tryBuild("--recipe", Files.writeString(folder.resolve("annals.toml"), text));
  }
}

package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.tests.CommandWorkspace.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LookupTest extends DictionaryWorkspace {
  private Path table;

  @BeforeEach
  void buildRegisterAndWriteTable() throws IOException {
    text("t2005.csv", "id,kom", "1,0207", "2,0999", "3,0101", "4,");
    text("t2008.csv", "id,kom", "5,101", "6,888", "7,207");
    build();
    table =
        Files.writeString(
            folder.resolve("kom.csv"),
            "start;new;name\n101;101;København\n207;190;Farum's\n207;190;Farum's\n300;;\n");
  }

  private Ran tryLookup(Object from, Object... more) {
    return tryDictionary(
        "lookup",
        Stream.concat(Stream.of("kom", "--from", from, "--key", "START"), Stream.of(more))
            .toArray());
  }

  private List<String> column(String name) {
    return query("select " + name + "::varchar from t");
  }

  @Test
  void aLookupKeepsTheRowOrderCountsWhatItLacksAndOutlivesItsFileAndTheDatabase()
      throws IOException {
    assertThat(succeeded(tryLookup(table, "--value", "new", "--as", "KOM07")))
        .contains("lacks 2 codes, in 2 cells: 0999, 0888");
    succeeded(annals("derive", store(), "t", "twice := KOM07 * 2"));
    List<String> rows = typed("KOM07, twice", "t");
    assertThat(rows)
        .containsExactly(
            "BIGINT|BIGINT",
            "190|380",
            "null|null",
            "101|202",
            "null|null",
            "101|202",
            "null|null",
            "190|380");
    assertThat(tryDictionary("lookup", "KOM", "--remove").err()).contains("would break it");

    Files.delete(table);
    Files.delete(store().resolve("registers.duckdb"));
    text("t2009.csv", "id,kom", "8,777", "9,300");
    assertThat(build()).contains("lacks 3 codes, in 3 cells");
    assertThat(typed("KOM07, twice", "t")).startsWith(rows.toArray(String[]::new));

    dictionary("set", "KOM", "--rename", "TOWN");
    assertThat(apply(export())).contains("No changes");
    assertThat(dictionary("show")).contains("lookup of TOWN by kom.csv");
    assertThat(succeeded(annals("sql", store(), "t", "--dialect", "spark", "--root", "/copy")))
        .contains("/copy/.annals/lookups/", "left join");
    succeeded(annals("report", store(), "-o", folder.resolve("report.html")));
  }

  @Test
  void tablesForSomeYearsMakeOneVariableAndARegisterIsATable() throws IOException {
    text("towns.csv", "kind,start,new", "a,101,1", "b,101,2", "b,888,3");
    build();
    succeeded(tryLookup(table, "--value", "new", "--as", "NOW"));
    succeeded(
        tryLookup(
            "towns", "--value", "new", "--as", "NOW", "--years", "2007-", "--where", "kind=b"));
    assertThat(column("NOW")).containsExactly("190", "null", "101", "null", "2", "3", "null");
    dictionary("lookup", "KOM", "--as", "NOW", "--remove");
    assertThat(table().get(0)).isEqualTo("ID|KOM");
  }

  @Test
  void givesValuesBeyondAsciiAndOneThatIsFarLongerThanTheOthers() throws IOException {
    succeeded(tryLookup(table, "--value", "name", "--as", "NAME"));
    String longest = "x".repeat(5000);
    StringBuilder rows = new StringBuilder("start;name\n207;" + longest + "\n");
    IntStream.rangeClosed(1, 206).forEach(i -> rows.append(i + ";a\n" + (i + 300) + ";b\n"));
    Path uneven = Files.writeString(folder.resolve("uneven.csv"), rows);
    succeeded(tryLookup(uneven, "--value", "name", "--as", "UNEVEN"));
    assertThat(column("NAME")).startsWith("Farum's", "null", "København", "null");
    assertThat(column("UNEVEN")).startsWith(longest, "null", "a", "null");
  }

  @Test
  void aFormatTableGivesLabelsUntilItIsTakenBack() throws IOException {
    succeeded(tryLookup(table, "--value", "name", "--labels"));
    Path out = folder.resolve("out.csv");
    succeeded(annals("export", store(), "t", "-o", out, "--labels"));
    assertThat(Files.readString(out).replace("\"", ""))
        .contains("1,Farum's", "2,0999", "5,København");
    assertThat(build()).contains("as labels lacks 2 codes").doesNotContain("new label");
    dictionary("undo");
    assertThat(query("select count(*) from dictionary.labels")).containsExactly("0");
  }

  @Test
  void aRefusedLookupAndADryRunLeaveNoCopy() throws IOException {
    assertThat(tryLookup(table, "--value", "new", "--as", "id").err())
        .contains("already has a variable id");
    assertThat(tryLookup(table, "--value", "nwe", "--as", "X").err()).contains("Did you mean new?");
    succeeded(tryLookup(table, "--value", "new", "--as", "X", "--dry-run"));
    Files.writeString(table, "start,new\n0101,1\n101,2\n");
    assertThat(tryLookup(table, "--value", "new", "--as", "X").err())
        .contains("two or more values for the key 0101");
    assertThat(store().resolve(".annals/lookups")).doesNotExist();
  }
}

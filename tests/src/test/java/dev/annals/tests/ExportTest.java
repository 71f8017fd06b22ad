package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.annals.Annals;
import dev.annals.Register;
import dev.annals.RemoveOptions;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExportTest extends ExportWorkspace {

  @BeforeEach
  void threeYears() throws IOException {
    sas(
        "t2019.sas7bdat",
        new SasWriter()
            .number("id")
            .labelled("Person")
            .text("kom", 2)
            .text("land", 2)
            .row(101001234567L, "05", "NA"));
    text("t2020.csv", "id,kom,age", "2,5,x", "3,7,40");
    text("t2021.csv", "id,kom", "4,9");
    build();
    dictionary("set", "AGE", "--class", "integer");
  }

  @Test
  void aParquetFileHasTheChosenColumnsInTheirOrder() {
    Path file = folder.resolve("out/t.parquet");
    assertThat(
            succeeded(
                export(
                    file,
                    "--columns",
                    "year,kom,AGE",
                    "--years",
                    "2019-2020",
                    "--where",
                    "id > 2 or kom = '09' -- not 2")))
        .contains("exported 2 rows", "1 invalid cell");
    assertThat(sql("", "from '" + file + "'")).containsExactly("2019|05|null", "2020|07|40");
    assertThat(export(file).err()).contains("exists already");
    succeeded(export(file, "--overwrite"));
    assertThat(sql("", "select count(*) from '" + file + "'")).containsExactly("4");
  }

  @Test
  void aFolderHasOneSchemaAndOverwritingReplacesOnlyItsYears() throws IOException {
    Path out = folder.resolve("out");
    succeeded(export(out));
    assertThat(
            sql(
                "",
                "select count(distinct columns), count(*) from (select list(name || type) as"
                    + " columns from parquet_schema('"
                    + out
                    + "/*/*') group by file_name)"))
        .containsExactly("1|3");
    Files.writeString(out.resolve("notes.txt"), "mine");
    assertThat(export(out).status()).isEqualTo(1);
    Path stale = Files.writeString(out.resolve("year=2019/part-1.parquet"), "stale");
    assertThat(succeeded(export(out, "--years", "2019,2021", "--overwrite")))
        .contains("earlier export: year=2020");
    assertThat(stale).doesNotExist();
    assertThat(files(out))
        .containsExactly(
            "notes.txt",
            "year=2019/part-0.parquet",
            "year=2020/part-0.parquet",
            "year=2021/part-0.parquet");

    succeeded(export(out, "--years", "2020-", "--where", "id = 4", "--overwrite"));
    assertThat(files(out))
        .containsExactly("notes.txt", "year=2019/part-0.parquet", "year=2021/part-0.parquet");
  }

  @Test
  void yearsThatLeaveOutUndatedRowsSaySo() throws IOException {
    text("t.csv", "id", "5", "6");
    build();
    assertThat(export(folder.resolve("a.csv"), "--years", "2021", "--format", "json").out())
        .contains(
            "{\"level\":\"warning\",\"kind\":\"undated-rows\",\"subject\":\"t\"",
            "its 2 rows without a year");
    assertThat(export(folder.resolve("b.csv"), "--years", "2021,undated").err())
        .contains("exported 3 rows")
        .doesNotContain("without a year");
  }

  @Test
  void yearsInTheWrongOrderAreRefused() {
    try (Register t = Annals.readRegister(store().resolve("t"))) {
      assertThat(t.select().years(2020, Integer.MAX_VALUE).count()).isEqualTo(3);
      assertThatIllegalArgumentException().isThrownBy(() -> t.select().years(2021, 2019));
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RemoveOptions.defaults().withYears(2021, 2019));
  }

  @Test
  void closingADerivedRegisterLeavesItsEqualOpen() throws SQLException {
    try (Register t = Annals.readRegister(store().resolve("t"))) {
      DataSource other = t.derive("one := 1").dataSource();
      try (Register equal = t.derive("one := 1")) {
        assertThat(equal.dsl().fetchCount(equal.table())).isEqualTo(4);
      }
      try (Connection connection = other.getConnection()) {
        assertThat(connection.createStatement().execute("select one from t")).isTrue();
      }
    }
  }

  @Test
  void csvKeepsTextAsTextAndIdentifiersWhole() {
    Path file = folder.resolve("t.csv");
    succeeded(export(file, "--columns", "ID,KOM,LAND", "--years", "-2020"));
    assertThat(file)
        .hasContent("ID,\"KOM\",\"LAND\"\n101001234567,\"05\",\"NA\"\n2,\"05\",\n3,\"07\",\n");
  }

  @Test
  void aDatabaseNeedsNothingBesideIt() throws IOException {
    Path file = folder.resolve("t.duckdb");
    succeeded(export(file));
    FolderRemoval.delete(store());
    assertThat(
            sql(
                file.toString(),
                "select count(*), (select value from invalid.t), (select max(comment) from"
                    + " duckdb_columns()), (select count(*) from duckdb_views() where not internal)"
                    + " from t"))
        .containsExactly("4|x|Person|0");
  }

  @Test
  void aMistakeLeavesNoFileAndTheStoreIsNeverTheTarget() throws IOException {
    List<String> before = files(folder);
    assertThat(export(folder.resolve("x.csv"), "--columns", "KOMM").err())
        .contains("Did you mean KOM?");
    assertThat(export(folder.resolve("x.csv"), "--where", "nope = 1").err()).contains("nope");
    assertThat(export(folder.resolve("x.csv"), "--years", "20").status()).isEqualTo(2);
    assertThat(export(folder.resolve("x.docx")).status()).isEqualTo(1);
    for (Path own : List.of(store(), store().resolve("t"), store().resolve("registers.duckdb"))) {
      assertThat(export(own, "--overwrite").err()).contains("Export to another place");
    }
    assertThat(files(folder)).isEqualTo(before);
  }

  @Test
  void labelsTakeThePlaceOfCodesYearByYear() throws IOException {
    labels(
        "('KOM', '-2019', '5', 'Old north'), ('KOM', '2020-', '05', 'North'), ('KOM', '', '9',"
            + " 'South'), ('KOM', '', 'x', 'Never'), ('ID', '', '3', 'Three')");
    assertThat(exported("--labels", "--columns", "ID,KOM", "--where", "KOM <> '00'"))
        .containsExactly("ID,KOM", "101001234567,Old north", "2,North", "Three,07", "4,South");
  }

  @Test
  void invalidRowsHaveTheirBadCellsAsTheyWereWritten() throws IOException {
    text("t2022_1.csv", "id,age,row", "5,41,a");
    text("t2022_2.csv", "id,age,row", "6,42,b", "seven,4 3,c", "8.5,44,d");
    build();
    dictionary("set", "ID", "--class", "integer");
    assertThat(exported("--invalid", "--columns", "ID,AGE,ROW"))
        .containsExactly(
            "year,source_file,row_,invalid,ID,AGE,ROW",
            "2020,t2020.csv,1,AGE,2,x,",
            "2022,t2022_2.csv,2,ID, AGE,seven,4 3,c",
            "2022,t2022_2.csv,3,ID,8.5,44,d");
    assertThat(
            exported("--invalid", "--columns", "AGE", "--years", "2021-", "--where", "row = 'c'"))
        .endsWith("2022,t2022_2.csv,2,AGE,4 3")
        .hasSize(2);
    assertThat(exported("--invalid", "--columns", "KOM")).hasSize(1);
  }
}

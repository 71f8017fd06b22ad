package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DictionaryTest extends CommandWorkspace {

  @Test
  void variablesSortByCoverageThenNameWithUnderscoreFirst() throws IOException {
    text("t2020.csv", "z,ano,a_b,a1,old", "1,1,1,1,2020-01-01");
    text("t2021.csv", "Z,ANO,a_b,a1,old,a", "1,1.5,1,1,2020-01-01 10:00:00,x");
    build();
    assertThat(annals("dictionary", "show", store(), "t", "--format", "csv").out().lines())
        .containsExactly(
            "uniname,uniclass,class_mode,unique_classes,coverage,names,label",
            "A_B,integer,integer,integer,100,a_b,",
            "A1,integer,integer,integer,100,a1,",
            "ANO,numeric,integer; numeric,integer; numeric,100,ano; ANO,",
            "OLD,datetime,date; datetime,date; datetime,100,old,",
            "Z,integer,integer,integer,100,z; Z,",
            "A,character,character,character,50,a,");
    assertThat(query("select column_name from (describe t)"))
        .containsExactly("A_B", "A1", "ANO", "OLD", "Z", "A", "year", "source_file");
  }

  @Test
  void aCellThatAChosenClassDoesNotTakeIsCountedAndListed() throws IOException {
    text("t2020_1.csv", "age,file_row_number", "1,0", "unknown,0");
    text("t2020_2.csv", "age", "3", "4", "4.5");
    text("t2021.csv", "age", "5", "x");
    build();
    query("update dictionary.variables set uniclass = 'integer' where uniname = 'AGE'");

    assertThat(succeeded(annals("build", "-o", store()))).contains("3 invalid cells", "AGE (3)");
    assertThat(query("select age from t"))
        .containsExactly("1", "null", "3", "4", "null", "5", "null");
    assertThat(query("from invalid.t"))
        .containsExactly(
            "2020|t2020_1.csv|2|AGE|unknown|integer",
            "2020|t2020_2.csv|3|AGE|4.5|integer",
            "2021|t2021.csv|2|AGE|x|integer");

    text("t2022.csv", "AGE", "6.5");
    Ran strict = tryBuild("--strict");
    assertThat(strict.status()).isEqualTo(1);
    assertThat(strict.err()).contains("4 invalid cells, and --strict allows none");
  }

  @Test
  void anUnknownClassChangesNothing() throws IOException {
    text("t2020.csv", "a", "1");
    build();
    query("update dictionary.variables set uniclass = 'intger'");
    text("t2020.csv", "b", "22");
    assertThat(tryBuild().err())
        .contains("dictionary.variables, A: 'intger' is not a class. Did you mean integer?");
    assertThat(query("select a from t")).containsExactly("1");
  }

  @Test
  void aColumnNamedPeriodMakesWayForThePeriodOfTheName() throws IOException {
    text("t2020.csv", "period", "x");
    build();
    assertThat(query("select period from t")).containsExactly("x");
    text("t202103.csv", "Period", "y");
    build();
    assertThat(query("select period_in_file, period from t")).containsExactly("x|null", "y|202103");
  }

  @Test
  void aFilterOnYearOpensOnlyThatYearsRows() throws IOException {
    text("t2020.csv", "a", "1");
    text("t2021.csv", "a", "2");
    build();
    assertThat(
            String.join("", query("explain (format json) select sum(a) from t where year = 2021")))
        .containsOnlyOnce("\"name\": \"READ_PARQUET\"");
  }

  @Test
  void aPlainConnectionSeesTheViewsAndTheirLabels() throws Exception {
    sas("t2020.sas7bdat", new SasWriter().number("a").labelled("Age").row(1));
    build();
    try (Connection connection =
        DriverManager.getConnection("jdbc:duckdb:" + store().resolve("registers.duckdb"))) {
      DatabaseMetaData metadata = connection.getMetaData();
      List<String> views = new ArrayList<>();
      for (ResultSet tables = metadata.getTables("registers", null, "%", new String[] {"VIEW"});
          tables.next(); ) {
        views.add(tables.getString("TABLE_SCHEM") + "." + tables.getString("TABLE_NAME"));
      }
      assertThat(views).containsExactlyInAnyOrder("main.t", "parts.t_2020", "invalid.t");
      ResultSet column = metadata.getColumns(null, "main", "t", "A");
      assertThat(column.next()).isTrue();
      assertThat(column.getString("REMARKS")).isEqualTo("Age");
    }
  }

  @Test
  void aFactorCanChangeWhileAUsersTableHasItsType() throws IOException {
    text("t2000.csv", "a", "x");
    build("--auto-factor");
    query("create table mine as from t");
    text("t2001.csv", "a", "y");
    build("--auto-factor");
    assertThat(typed("a", "t")).containsExactly("ENUM('x', 'y')", "x", "y");
    assertThat(query("select a from mine")).containsExactly("x");
    assertThat(query("select sql from duckdb_views() where schema_name = 'parts'"))
        .noneMatch(sql -> sql.contains("ENUM"));
  }

  @Test
  void everyPowerOfTwoIsTheSameNumberAsText() throws IOException {
    parquet("t2000.parquet", "select range as e, 2::double ** range as x from range(-1074, 1024)");
    build();
    succeeded(annals("dictionary", "set", store(), "t", "X", "--class", "character"));
    assertThat(query("select e from t where x::double <> 2::double ** e")).isEmpty();
  }
}

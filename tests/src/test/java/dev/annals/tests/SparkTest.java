package dev.annals.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.DictionaryEditor;
import dev.annals.LookupSource;
import dev.annals.QueryResult;
import dev.annals.Store;
import dev.annals.internal.store.convert.AwkwardColumns;
import dev.annals.tests.CommandWorkspace.Ran;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the printed Spark SQL on a local Spark. Only the Maven profile {@code spark} has it. */
class SparkTest extends DictionaryWorkspace {
  private static final List<String> CLASSES =
      List.of(
          "logical",
          "integer",
          "numeric",
          "character",
          "factor",
          "code(2)",
          "code(20)",
          "int8",
          "float32",
          "decimal(4,2)",
          "date",
          "datetime",
          "time",
          "date(sas)",
          "date(excel)",
          "datetime(stata)",
          "datetime(excel)",
          "time(sas)",
          "date(spss)",
          "datetime(spss)",
          "time(spss)",
          "date(%Y%m%d)");

  private static final List<String> OF_TEXT =
      List.of(
          "int16",
          "int32",
          "decimal(38,0)",
          "date(%d/%m/%Y)",
          "datetime(%d%b%y %I:%M %p)",
          "date(%Y %j)",
          "datetime(%A %d %B %Y %H.%M.%S.%f)",
          "time(%H:%M)");

  private static final Comparator<List<String>> ORDER =
      Comparator.comparing(row -> String.join("|", row));

  private static SparkSession spark;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.local.dir", scratch.toString())
            .config("spark.sql.warehouse.dir", scratch.resolve("warehouse").toString())
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.datetime.java8API.enabled", true)
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  void nofetalHasTheSameCells() {
    succeeded(
        annals(
            "build",
            shared("nofetal/csv"),
            "-o",
            store(),
            "--encoding",
            "nofetal2022.csv=windows-1252"));
    succeeded(
        annals(
            "derive",
            store(),
            "nofetal",
            "_late := ANO >= 2010",
            "era := if(_late, 'late', 'early') || MES"));

    assertSameCells("nofetal", 2500, true);
  }

  /** Spark has no type for a time of day, so those columns are left out. */
  @Test
  void ownPagesHoldWhatDuckDbWouldWrite() throws IOException {
    AwkwardColumns.writeBothWays(folder);
    String schema =
        sql(
                "",
                "select '`' || column_name || '` ' || replace(replace(column_type, 'VARCHAR',"
                    + " 'STRING'), 'TIMESTAMP', 'TIMESTAMP_NTZ') from (describe from '"
                    + folder.resolve("by-sql.parquet")
                    + "') where column_type <> 'TIME'")
            .stream()
            .collect(joining(", "));
    Dataset<Row> paged =
        spark.read().schema(schema).parquet(folder.resolve("paged.parquet").toString());
    Dataset<Row> bySql =
        spark.read().schema(schema).parquet(folder.resolve("by-sql.parquet").toString());
    assertThat(paged.collectAsList().stream().map(SparkTest::withUnsignedZeros).toList())
        .hasSize(60_678)
        .isEqualTo(bySql.collectAsList().stream().map(SparkTest::withUnsignedZeros).toList());
    for (String filter :
        List.of(
            "text_odd = 'Køge'",
            "text_overflowing > '9'",
            "double_odd <= 0",
            "float_odd > 1",
            "long_ascending > 0",
            "date_distinct < date '1900-01-01'")) {
      assertThat(paged.where(filter).count())
          .as(filter)
          .isPositive()
          .isEqualTo(bySql.where(filter).count());
    }
  }

  @Test
  void lookupsGiveTheSameCells() throws IOException {
    text("t2005.csv", "kom,icd", "0207,A1", "0999, B2", "0101,", ",C3");
    text("t2008.csv", "kom,icd", "101,A1", "207,B2");
    build();
    Path table = folder.resolve("table.csv");
    Files.writeString(table, "kom,icd,new,day\n101,A1,1.5,2007-01-01\n207,B2,,2008-02-29\n");
    DictionaryEditor editor = Annals.dictionary(store(), "t");
    editor.lookup("KOM", "-2006", LookupSource.of(table, "kom", "new"), "NEW");
    editor.lookup("ICD", "", LookupSource.of(table, "icd", "day"), "SINCE");
    editor.derive(List.of("twice := NEW * 2"));

    assertSameCells("t", 6, true, false);
  }

  @Test
  void everyTypeConvertsToEveryClassAsOnDuckDb() throws IOException {
    StringJoiner columns = new StringJoiner(", ");
    int rows = 0;
    for (String line : Files.readAllLines(resource("spark-cells.txt")).stream().skip(1).toList()) {
      List<String> fields = List.of(line.split("\\|"));
      String type = fields.get(0).strip();
      String cells =
          fields.stream().skip(1).map(SparkTest::literal).collect(joining(", ", "[", "]"));
      rows = Math.max(rows, fields.size());
      for (String uniclass :
          Stream.concat(CLASSES.stream(), type.equals("VARCHAR") ? OF_TEXT.stream() : Stream.of())
              .toList()) {
        columns.add(
            "cast(" + cells + "[i + 1] as " + type + ") as \"" + type + " as " + uniclass + "\"");
      }
    }
    parquet(
        "t2020.parquet",
        "select i, [i] as list, 'a'::blob as bytes, md5(i::varchar)::uuid as id, "
            + columns
            + " from range("
            + rows
            + ") r(i)");
    build();
    query(
        "update dictionary.variables v set chosen = true, uniclass = split_part(c.name, ' as ', 2)"
            + " from dictionary.columns c where c.uniname = v.uniname and c.name like '% as %'");
    build();
    assertThat(query("select count(*) > 1000 from invalid.t")).containsExactly("true");

    assertSameCells("t", rows, true, false);
  }

  @Test
  void recodesMergesAndDerivationsGiveTheSameCells() throws IOException {
    String header = "id,n,x,s,born,seen,moment,code,f,\"o'dd; `${x}` \\\",";
    text(
        "t201903.csv",
        header + "old",
        "1,1,2.5,05,2000-02-29,2018-02-28,2020-09-27 02:30:00,abcde,a,9,1",
        "2,-2,1.005,Straße İΣ,2000-01-31,2020-04-30,2020-01-31 00:00:00,abc,b,09,2",
        "3,0,-3.5,\" 1.5 \",2010-06-15,1999-06-16,1999-06-15 23:59:59.5,a,,98,",
        "4,,,,,,,,,,");
    text(
        "t201906.csv",
        header + "old",
        "5,7,0,2020/1/5,1950-12-31,2021-01-01,2021-01-01 12:00:00,ab,a,x;${x},3");
    parquet(
        "t2020.parquet",
        "select id, n, x::double as x, s, date '1980-03-01' as born, date '2020-02-29' as seen,"
            + " timestamp '2020-02-29 01:02:03' as moment, 'abcd' as code, 'c' as f, odd as \"o'dd;"
            + " `${x}` \\\", old, new from (values (6, 2, 'nan', '0x1F', 9, null, 4), (7, -9,"
            + " '1e20', 'a\\b', 99, 5, null), (8, 3, '-inf', '1_000', 5, null, null), (9, 4,"
            + " '14.5', E'12\\n"
            + "', 1, 1, null)) v(id, n, x, s, odd, old, new)");
    build("--delimiter", ",");
    Path undated = text("t.csv", "id,old,meant", "10,1,7", "11,,unknown");
    succeeded(annals("build", undated, "-o", store(), "--col-types", "meant=integer"));
    dictionary("merge", "OLD", "NEW");
    dictionary("set", "F", "--class", "factor");
    String odd = "O'DD; `${X}` \\";
    dictionary("set", odd, "--class", "code(2)");
    apply(
        export()
            .add("recode", odd, "", "9", "")
            .add("recode", odd, "", "97 thru 99", "77")
            .add("recode", odd, "", "98", "98")
            .add("recode", odd, "2019", "x;${x}", "1")
            .add("recode", "OLD", "undated", "1", "it's; ${x} \\")
            .add("recode", "ID", "2020", "9 thru hi", "90")
            .add("recode", "BORN", "", "lo thru 1960-01-01", "1960-01-01"));
    succeeded(annals("derive", store(), "t", "--file", resource("spark-derivations.txt")));
    Path root = Files.createSymbolicLink(folder.resolve("a [b] {c,d} %20"), store());

    assertSameCells("t", 11, List.of("--root", root), true, false);
  }

  private void assertSameCells(String register, int rows, boolean... ansiModes) {
    assertSameCells(register, rows, List.of(), ansiModes);
  }

  private void assertSameCells(
      String register, int rows, List<Object> flags, boolean... ansiModes) {
    Ran script =
        annals(
            Stream.concat(Stream.of("sql", store(), register, "--dialect", "spark"), flags.stream())
                .toArray());
    succeeded(script);
    List<List<String>> expected = onDuckDb(register);
    assertThat(expected).hasSize(rows);
    for (boolean ansi : ansiModes) {
      SparkSession session = spark.newSession();
      session.conf().set("spark.sql.ansi.enabled", ansi);
      // Generating code takes most of the time, so only Spark's default mode does it.
      session.conf().set("spark.sql.codegen.wholeStage", ansi);
      session.conf().set("spark.sql.codegen.factoryMode", ansi ? "FALLBACK" : "NO_CODEGEN");
      session
          .conf()
          .set("spark.sql.session.timeZone", ansi ? "Pacific/Auckland" : "America/Bogota");
      Stream.of(script.out().strip().split(";")).forEach(session::sql);
      List<List<String>> found =
          session.table(register).collectAsList().stream()
              .map(SparkTest::cells)
              .sorted(ORDER)
              .toList();
      assertThat(found).hasSize(rows);
      assertThat(differences(expected, found)).as("with ANSI mode " + ansi).isEmpty();
    }
  }

  /** DuckDB's file has only one of 0 and -0. */
  private static String withUnsignedZeros(Row row) {
    return row.toString().replace(",-0.0,", ",0.0,");
  }

  private static List<String> differences(List<List<String>> expected, List<List<String>> found) {
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < expected.size(); i++) {
      assertThat(found.get(i)).hasSameSizeAs(expected.get(i));
      for (int j = 0; j < expected.get(i).size(); j++) {
        if (!expected.get(i).get(j).equals(found.get(i).get(j))) {
          differences.add(
              expected.get(i).get(0)
                  + ": "
                  + expected.get(i).get(j)
                  + " but on Spark "
                  + found.get(i).get(j)
                  + "\n");
        }
      }
    }
    return differences;
  }

  private List<List<String>> onDuckDb(String register) {
    List<List<String>> rows = new ArrayList<>();
    try (Store opened = Annals.openStore(store());
        QueryResult result = opened.query("from " + register)) {
      for (List<Object> row = result.next(); row != null; row = result.next()) {
        rows.add(cells(result.columns(), row));
      }
    }
    rows.sort(ORDER);
    return rows;
  }

  private static List<String> cells(Row row) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < row.size(); i++) {
      values.add(row.get(i) instanceof scala.collection.Seq<?> ? row.getList(i) : row.get(i));
    }
    return cells(List.of(row.schema().fieldNames()), values);
  }

  private static List<String> cells(List<String> names, List<Object> values) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> names.get(i) + "=" + shown(values.get(i)))
        .toList();
  }

  private static String shown(Object value) {
    if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return value == null
        ? "(NULL)"
        : value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }

  private static String literal(String cell) {
    return "'"
        + cell.replace("\\u00a0", "\u00a0")
            .replace("\\u2003", "\u2003")
            .translateEscapes()
            .replace("'", "''")
        + "'";
  }

  private static Path resource(String name) {
    return checkout().resolve("tests/src/test/resources").resolve(name);
  }
}

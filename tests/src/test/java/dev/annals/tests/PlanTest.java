package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.testing.SavBuilder;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanTest extends CommandWorkspace {

  private Ran buildPlan(String plan) throws IOException {
    return annals(
        "build", "--plan", Files.writeString(folder.resolve("plan.csv"), plan), "-o", store());
  }

  @Test
  void anEditedPlanSaysWhereEachSourceGoes() throws IOException {
    text("cases/bef2018.csv", "id", "1");
    text("controls/bef2018.csv", "id", "1");
    text("dod2021.csv", "id", "1");
    text("dod2022.csv", "id", "1", "2");
    text("junk.csv", "id", "1");
    String plan = tryBuild("--dry-run", "--format", "csv").out();
    assertThat(store()).doesNotExist();

    String edited =
        plan.replaceAll("(cases|controls)(.*),bef,", "$1$2,$1,")
            .replaceAll(",dod,\\d+,", ",DOD,,")
            .replaceAll(".*junk.*\\R", "");
    succeeded(buildPlan("\uFEFF" + edited.replace(',', ';').replace("\n", "\r\n")));

    assertThat(parts())
        .containsExactly(
            "cases/year=2018/part-0.parquet",
            "controls/year=2018/part-0.parquet",
            "dod/part-0.parquet");
    assertThat(query("select id from dod")).containsExactly("1", "2");
    assertThat(build("--exclude", "junk.csv")).contains("4 unchanged");
  }

  @Test
  void aStoresOwnPlanBuildsItAgainWithTheSameLatestDelivery() throws IOException {
    text("Marts_2023/t.csv", "id", "1");
    build();
    text("December_2023/t.csv", "id", "2");
    build();
    String plan = tryBuild("--dry-run", "--format", "csv").out();
    FolderRemoval.delete(store());
    succeeded(buildPlan(plan));
    text("u.csv", "id", "1");
    build();
    succeeded(annals("build", "-o", store(), "--register", "t", "--duplicates", "latest"));
    assertThat(query("select id from t")).containsExactly("2");

    succeeded(annals("build", "-o", store(), "--register", "u", "--duplicates", "keep"));
    text("again/u.csv", "id", "1");
    build();
    assertThat(query("select id from t union all select id from u")).containsExactly("2", "1", "1");
  }

  @Test
  void aPlanWithMistakesBuildsNothing() throws IOException {
    Path file = text("a.csv", "id", "1");
    assertThat(buildPlan("source,register,year\n" + file + ",a,18\n").status()).isEqualTo(1);
    assertThat(store()).doesNotExist();
    assertThat(tryBuild("--plan", file).status()).isEqualTo(2);
  }

  @Test
  void eachRunLeavesALogWithoutCells() throws IOException {
    text("t2000.csv", "A SECRET title", "", "id,name", "1,SECRET");
    text("t2001.csv", "id,name", "SECRET,\"SECRET\"SECRET");
    for (int year : List.of(2002, 2003)) {
      bytes(
          "t" + year + ".sav",
          new SavBuilder(SavBuilder.Compression.NONE, ByteOrder.LITTLE_ENDIAN)
              .column("name", 8, 1)
              .labelled("", Map.of("SECRET", "SECRET" + year))
              .missing(false, "SECRET")
              .row("SECRET")
              .bytes());
    }
    assertThat(tryBuild().err()).contains("SECRET");
    text("t2001.csv", "id,town", "1.5,SECRET");
    query("insert into dictionary.recodes values ('t', 'NAME', '', 'SECRET2', 'SECRET3')");
    build();

    List<String> logs = new ArrayList<>();
    for (String name : files(store().resolve(".annals/logs"))) {
      logs.add(Files.readString(store().resolve(".annals/logs").resolve(name)));
    }
    assertThat(logs).hasSize(2).noneMatch(log -> log.contains("SECRET"));
    assertThat(logs.get(0))
        .contains(
            "t2000.csv\tt 2000\tnew\t1 row",
            "failure\t",
            "t2001.csv: line 2",
            "warning\t",
            "ended\t3 rows read");
    assertThat(logs.get(1))
        .contains(
            "t2000.csv\tt 2000\tunchanged", "new variables: TOWN", "ID from integer to numeric");
  }
}

package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.Store;
import dev.annals.UninameCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The store's setting for uninames in lower case. */
class UninameCaseTest extends CommandWorkspace {
  private List<String> names() {
    return query("select column_name from (describe t)");
  }

  private void edit(String command, Object... arguments) {
    Object[] all = new Object[arguments.length + 4];
    System.arraycopy(new Object[] {"dictionary", command, store(), "t"}, 0, all, 0, 4);
    System.arraycopy(arguments, 0, all, 4, arguments.length);
    succeeded(annals(all));
  }

  @Test
  void everyChoiceFollowsAndTheWayBackRestoresTheUsersSpellings() throws IOException {
    Path towns = Files.writeString(folder.resolve("towns.csv"), "k,v\n1,Ribe\n2,Odense\n");
    text("t2020.csv", "id,køn,pay", "1,1,5", "2,9,6");
    text("u.csv", "id", "1", "2");
    build();
    edit("set", "PAY", "--rename", "Income", "--label", "Kroner");
    edit("recode", "KØN", "9=2");
    edit("lookup", "ID", "--from", towns, "--key", "k", "--value", "v", "--as", "TOWN");
    succeeded(annals("dictionary", "link", store(), "u", "ID", "t.ID"));
    succeeded(annals("derive", store(), "t", "SUM := KØN + Income", "half := ID / 2"));
    List<String> names = names();
    List<String> rows = query("from t");

    succeeded(annals("build", "-o", store(), "--uninames", "lower", "--dry-run"));
    assertThat(names()).isEqualTo(names);
    assertThat(succeeded(annals("build", "-o", store(), "--uninames", "lower")))
        .doesNotContain("warning");
    assertThat(names())
        .containsExactly("id", "køn", "income", "town", "sum", "half", "year", "source_file");
    assertThat(query("from t")).isEqualTo(rows);
    assertThat(query("select uniname || to_uniname from dictionary.links")).containsExactly("idid");

    edit("set", "id", "--label", "Taken back below");
    succeeded(annals("build", "-o", store(), "--uninames", "upper"));
    edit("undo");
    assertThat(names()).isEqualTo(names);
    assertThat(query("from t")).isEqualTo(rows);
    assertThat(store().resolve(".annals/uninames.json")).doesNotExist();
  }

  @Test
  void itHoldsForLaterVariablesAndOutlivesTheDatabase() throws IOException {
    text("t2020.csv", "A", "1");
    build("--uninames", "lower");
    Files.delete(store().resolve("registers.duckdb"));
    text("t2021.csv", "A,NEW", "2,3");
    assertThat(build()).doesNotContain("NEW");
    edit("set", "a", "--rename", "B");
    assertThat(names()).containsExactly("b", "new", "year", "source_file");

    Path exported = folder.resolve("t.csv");
    succeeded(annals("export", store(), "t", "-o", exported));
    assertThat(Files.readString(exported)).startsWith("b,new,year");
    assertThat(succeeded(annals("sql", store(), "t", "--dialect", "spark"))).contains("`new`");
    try (Store store = Annals.openStore(store())) {
      assertThat(store.uninames()).isEqualTo(UninameCase.LOWER);
      assertThat(store.dictionary("t").get(1).uniname()).isEqualTo("new");
    }
  }
}

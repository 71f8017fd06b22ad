package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.DeliveryDifference;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CorrectionsTest extends CommandWorkspace {
  private List<String> rows() {
    return query("select id::int, pay::int from t");
  }

  private void deliverTwice() throws IOException {
    text("t2020.csv", "id,pay,town", "1,10,a", "2,20,b", "3,30,c", "4,40,d");
    build();
    text("fixed/t2020.csv", "ID,pay,town", "3,33,x", "2,22.0,b", "4,40,d", "5,50,e");
  }

  @Test
  void aLaterRowReplacesTheEarlierRowOfItsKey() throws IOException {
    deliverTwice();
    succeeded(annals("dictionary", "key", store(), "t", "id"));
    assertThat(build("--duplicates", "corrections"))
        .contains("replace 3 rows")
        .doesNotContain("count twice");
    assertThat(rows()).containsExactly("1|10", "3|33", "2|22", "4|40", "5|50");
    assertThat(Annals.diff(store(), "t", "2020"))
        .containsExactly(
            new DeliveryDifference(
                2020, "t2020.csv", "fixed/t2020.csv", 1, 1, 2, 1, Map.of("PAY", 2L, "TOWN", 1L)));

    text("last/t2020.csv", "id,pay,town", "1,11,a", "3,34,x");
    build();
    assertThat(rows()).containsExactly("2|22", "4|40", "5|50", "1|11", "3|34");
    succeeded(annals("verify", store()));
    succeeded(annals("remove", store(), "t", "--source", "fixed/t2020.csv"));
    assertThat(rows()).containsExactly("2|20", "4|40", "1|11", "3|34");
    assertThat(succeeded(annals("diff", store(), "t", "--years", "2020", "--format", "csv")))
        .contains("2020,t2020.csv,last/t2020.csv,withdrawn,,2", "changed-in,PAY,2");

    succeeded(annals("dictionary", "key", store(), "t", "id,pay"));
    succeeded(annals("build", "-o", store()));
    assertThat(rows()).hasSize(6);
  }

  @Test
  void aKeyThatIsMissingOrRepeatsIsRefusedAndNothingIsLost() throws IOException {
    deliverTwice();
    assertThat(tryBuild("--duplicates", "corrections").err()).contains("t has no key");
    succeeded(annals("dictionary", "key", store(), "t", "id"));
    text("fixed/t2020.csv", "id,pay", "3,33", "3,34");
    assertThat(tryBuild("--duplicates", "corrections").err())
        .contains("the key id repeats in 1 row");
    text("fixed/t2020.csv", "id,pay", "3,33", ",340");
    assertThat(tryBuild("--duplicates", "corrections").err())
        .contains("the key id is missing in 1 row");
    assertThat(rows()).containsExactly("1|10", "2|20", "3|30", "4|40");
  }

  @Test
  void aVersionIsComparedWithTheOneThatItSupersedes() throws IOException {
    text("t2020_v1.csv", "id,pay", "1,10", "2,20");
    text("t2020_v2.csv", "id,pay", "1,11");
    build("--version-pattern", "v\\d");
    assertThat(annals("diff", store(), "t").err()).contains("t has no key");
    succeeded(annals("dictionary", "key", store(), "t", "id"));
    assertThat(Annals.diff(store(), "t", ""))
        .containsExactly(
            new DeliveryDifference(
                2020, "t2020_v1.csv", "t2020_v2.csv", 0, 1, 1, 0, Map.of("PAY", 1L)));
  }
}

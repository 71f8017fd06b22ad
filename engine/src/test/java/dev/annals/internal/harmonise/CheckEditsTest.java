package dev.annals.internal.harmonise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.harmonise.edits.CheckEdits;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterKey;
import dev.annals.internal.sql.dictionary.RowRule;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.testing.EditedWorkbook;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckEditsTest extends RegisterFixture {
  @BeforeEach
  void declare() {
    part(2020, "select 1 as id, 2 as mother, date '2000-01-01' as born, 'x' as \"a,b\"");
    edit(current -> CheckEdits.setKey(current, List.of("id", "year", "a,b")));
    edit(current -> CheckEdits.addLink(current, new VariableLink("mother", "t", "ID")));
    rule("alive", "year(born) <= year and id > 0 and 'id' <> ''");
  }

  @Test
  void checksFollowARenamedVariable() {
    set("ID", null, "PNR");
    set("MOTHER", null, "MOR");
    assertThat(all(RegisterKey.class)).containsExactly(new RegisterKey(List.of("PNR", "A,B")));
    assertThat(all(VariableLink.class)).containsExactly(new VariableLink("MOR", "t", "PNR"));
    assertThat(all(RowRule.class))
        .containsExactly(new RowRule("alive", "year(born) <= year and \"PNR\" > 0 and 'id' <> ''"));
  }

  @Test
  void aWorkbookFromBeforeARenameLeavesTheChecksAsTheyAre() throws IOException {
    Choices declared = dictionary.choices();
    EditedWorkbook book = export();
    apply(book);
    assertThat(dictionary.choices().lists()).isEqualTo(declared.lists());
    book = export();
    rule("alive", "id > 1");
    edit(CheckEdits::removeKey);
    apply(book);
    assertThat(all(RowRule.class)).containsExactly(new RowRule("alive", "id > 1"));
    assertThat(all(RegisterKey.class)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "r # id + 1 # a rule must be true or false",
        "r # bron is null # Did you mean BORN?",
        "r # id in (select 1) # subquery",
        "r # random() < 1 # it is random",
        "r # cast(\"a,b\" as integer) > 0 # Could not convert",
        "key # id > 0 # another kind of check",
        "id > 0 # id > 0 # is no name for a rule"
      })
  void aFaultyRuleIsRefused(String name, String expression, String cause) {
    assertThat(refusal(() -> rule(name, expression))).contains(cause);
  }

  @Test
  void anEditThatBreaksARuleIsRefused() {
    assertThat(refusal(() -> set("BORN", "integer", null)))
        .contains("the rule alive: the edit would break it");
  }

  @Test
  void eachCheckCanBeTakenBackOnce() {
    edit(CheckEdits::removeKey);
    edit(current -> CheckEdits.removeLink(current, "mother", null));
    assertThat(edit(current -> CheckEdits.removeRule(current, "ALIVE"))).contains("removed rule");
    assertThat(dictionary.choices().lists()).isEmpty();
    assertThat(refusal(() -> edit(CheckEdits::removeKey))).contains("t has no key");
  }

  private void rule(String name, String expression) {
    edit(current -> CheckEdits.setRule(current, name, expression));
  }

  private <T> List<T> all(Class<T> kind) {
    return dictionary.choices().all(kind);
  }
}

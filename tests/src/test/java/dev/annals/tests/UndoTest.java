package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.annals.Annals;
import dev.annals.AnnalsException;
import dev.annals.DictionaryEditor;
import dev.annals.LookupSource;
import dev.annals.testing.EditedWorkbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class UndoTest extends DictionaryWorkspace {
  @Test
  void undoTakesBackEditsInSqlWhetherBuiltOrWaitingAndKeepsALaterYear() throws IOException {
    text("t2020.csv", "a,b", "1,x");
    build();
    assertThat(tryDictionary("undo").err()).contains("no edit to take back");
    query("update dictionary.variables set uniname = 'C' where uniname = 'A'");
    text("t2021.csv", "a,b", "2,y");
    build();
    query("insert into dictionary.recodes values ('t', 'C', '', '1', '5')");
    assertThat(dictionary("recode", "C", "-1=0", "2=7"))
        .contains("-1 becomes 0 (0 cells)", "2 becomes 7 (1 cell)");
    query("delete from dictionary.variables where uniname = 'B'");
    assertThat(dictionary("undo", "--dry-run")).contains("back into the register");
    dictionary("undo");
    assertThat(query("select C, B from t")).containsExactly("5|x", "7|y");
    dictionary("undo");
    assertThat(query("select C from t")).containsExactly("5", "2");
    dictionary("undo");
    dictionary("undo");
    assertThat(table()).containsExactly("A|B", "BIGINT|VARCHAR", "1|x", "2|y");
    assertThat(tryDictionary("undo").status()).isEqualTo(1);
  }

  /** {@code -Dannals.undoSeeds=50} tries more orders. */
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("annals.undoSeeds", 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void undoGivesBackTheSameRowsTypesAndChoicesAfterEveryKindOfEdit(int seed) throws IOException {
    text("t2019.csv", "id,q1,q2,old,kom,birth_year", "1,1,9,5,101,1950", "2,2,1,6,207,1960");
    text("t2020.csv", "id,q1,q2,new,kom,birthyear", "3,2,8,7.5,0101,1950", "4,1,2,8,0300,1960");
    build();
    query(
        "insert into dictionary.labels values ('t', 'Q1', '2019', '1', 'Yes'), ('t', 'Q1', '2020',"
            + " '2', 'yes'), ('t', 'Q1', '2020', '1', 'No'), ('t', 'Q2', '2019', '9', 'Refused'),"
            + " ('t', 'Q2', '2020', '8', 'REFUSED')");
    build();
    Random random = new Random(seed);
    List<Callable<?>> edits = edits(random);
    Collections.shuffle(edits, random);
    // The rule fails, so that there is a finding to accept.
    edits.add(0, () -> Annals.dictionary(store(), "t").setRule("later", "ID > 2"));
    Deque<List<String>> earlier = new ArrayDeque<>();
    List<String> state = state();
    for (Callable<?> edit : edits) {
      AnnalsException refusal = catchThrowableOfType(AnnalsException.class, edit::call);
      List<String> next = state();
      if (!next.equals(state)) {
        assertThat(refusal).isNull();
        earlier.push(state);
      }
      state = next;
    }
    assertThat(earlier).hasSizeGreaterThan(edits.size() * 2 / 3);
    assertThat(query("select * from dictionary.accepted")).isNotEmpty();
    assertThat(query("select * from dictionary.dismissals")).isNotEmpty();
    assertThat(query("select distinct uniname from dictionary.columns where name like 'birth%'"))
        .hasSize(1);
    while (!earlier.isEmpty()) {
      Annals.dictionary(store(), "t").undo();
      assertThat(state()).isEqualTo(earlier.pop());
    }
  }

  /** One edit of each kind. Some are refused after some of the others, and then change nothing. */
  private List<Callable<?>> edits(Random random) throws IOException {
    DictionaryEditor editor = Annals.dictionary(store(), "t");
    Path file = Files.writeString(folder.resolve("kom.csv"), "k,v\n101,a\n207,b\n");
    LookupSource table = LookupSource.of(file, "k", "v");
    String question = "Q" + (1 + random.nextInt(2));
    String uniclass = List.of("factor", "logical", "character", "code(2)").get(random.nextInt(4));
    return new ArrayList<>(
        List.of(
            () -> editor.map(question, List.of("2020:" + (question.equals("Q1") ? "q2" : "q1"))),
            () -> editor.merge("OLD", List.of("NEW")),
            () -> editor.rename("KOM", "kom"),
            () -> editor.setClass(question, uniclass),
            () -> editor.setLabel("ID", "Person"),
            () -> editor.recode(List.of("Q?"), "2019", Map.of("1", "" + random.nextInt(3, 7))),
            () -> editor.missing(List.of("*"), List.of("refused")),
            () -> editor.align(List.of("*")),
            () -> editor.lookup("KOM", "", table, "AREA"),
            () -> editor.lookupLabels("KOM", "2020", table),
            () -> editor.derive(List.of("next := year + 1")),
            () -> editor.setKey(List.of("ID")),
            () -> editor.setRule("positive", "ID > 0"),
            () -> editor.addLink("OLD", "t.ID"),
            editor::sort,
            editor::applySuggestions,
            () -> editor.dismiss("Q1", "Q2"),
            () -> editor.dismiss("Q1"),
            () -> editor.accept(Annals.check(store(), "t").findings(), "Known"),
            () -> editor.importWorkbook(workbookWithARecode()),
            () -> {
              query("update dictionary.variables set position = 99 where uniname = 'ID'");
              return build();
            }));
  }

  private Path workbookWithARecode() throws IOException {
    EditedWorkbook book = export();
    book.add("recode", "ID", "2020", "4", "40");
    return book.save();
  }

  private List<String> state() {
    List<String> state = new ArrayList<>(table());
    state.addAll(query("select uniname, uniclass, chosen, label from dictionary.variables"));
    for (String table :
        List.of(
            "recodes",
            "labels",
            "lookups",
            "derivations",
            "keys",
            "links",
            "rules",
            "dismissals",
            "accepted")) {
      state.addAll(query("select * from dictionary." + table + " order by all"));
    }
    return state;
  }
}

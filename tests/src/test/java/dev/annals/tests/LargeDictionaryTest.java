package dev.annals.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.internal.base.io.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shortcuts that a dictionary takes when it is large give what the long way gives. */
class LargeDictionaryTest extends DictionaryWorkspace {
  private static final String LABELS =
      "select uniname, count(*), md5(string_agg(value || label, ' ' order by value)) from"
          + " dictionary.labels group by all";

  @Test
  void anEditBesideManyLabelsKeepsThemInTheTableTheHistoryAndTheBackup() throws IOException {
    text("t2020.csv", "a,b", "1,x");
    build();
    query(
        "insert into dictionary.labels select 't', 'A', '', range, 'Sø''s ' || range from"
            + " range(2000)");
    build();
    List<String> labels = query(LABELS);
    dictionary("set", "B", "--rename", "C");
    assertThat(query(LABELS)).isEqualTo(labels);
    assertThat(query("select count(*) from dictionary.history where state not like '{%'"))
        .containsExactly("1");
    assertThat(Files.readString(store().resolve(".annals/views/t.sql")))
        .contains("'1999', 'Sø''s 1999'");

    dictionary("set", "A", "--rename", "D");
    assertThat(query(LABELS)).containsExactly(labels.get(0).replaceFirst("A", "D"));
    dictionary("undo");
    assertThat(query(LABELS)).isEqualTo(labels);
    Files.delete(store().resolve("registers.duckdb"));
    build();
    assertThat(query(LABELS)).isEqualTo(labels);
    assertThat(table().get(0)).isEqualTo("A|C");
  }

  @Test
  void theDigestOfTheTablesMissesNoEditAndItsLossInventsNone() throws IOException {
    text("t2020.csv", "a,b", "1,x");
    build();
    query(
        "insert into dictionary.labels values ('t', 'A', '', '1', 'Yes'), ('t', 'A', '', '2',"
            + " 'No')");
    build();
    query("update dictionary.labels set label = case label when 'Yes' then 'No' else 'Yes' end");
    assertThat(dictionary("set", "B", "--rename", "C")).contains("1 means \"No\"");

    query("delete from dictionary.measurements");
    assertThat(dictionary("set", "C", "--rename", "D")).contains("1 change.");

    // An undo takes back what waits, so the table differs though the choices are as they were
    // built.
    query("delete from dictionary.labels where value = '1'");
    dictionary("undo");
    assertThat(query("select label from dictionary.labels order by value"))
        .containsExactly("No", "Yes");
  }

  @Test
  void commentsThatWereCutShortAreFinishedByTheNextBuild() throws IOException {
    String comments =
        "select count(*) from duckdb_columns() where table_name = 't' and comment = 'On ' ||"
            + " column_name";
    text(
        "t2020.csv",
        IntStream.range(0, 260).mapToObj(i -> "v" + i).collect(joining(",")),
        "1,".repeat(259) + "1");
    build();
    query("update dictionary.variables set label = 'On ' || uniname");
    DurableFiles.StepObserver fault =
        (step, file) -> {
          if (step.equals("comment") && file.startsWith(store())) {
            throw new IOException("the disk is full");
          }
        };
    DurableFiles.OBSERVERS.add(fault);
    try {
      assertThat(Annals.dictionary(store(), "t").sort().warnings())
          .anyMatch(text -> text.contains("the change is made"));
    } finally {
      DurableFiles.OBSERVERS.remove(fault);
    }
    assertThat(query(comments)).containsExactly("200");
    build();
    assertThat(query(comments)).containsExactly("260");
    assertThat(
            query("select count(*) from dictionary.measurements where question like '%comments%'"))
        .containsExactly("0");
  }
}

package dev.annals.internal.harmonise;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.DictionaryEditor;
import dev.annals.internal.sql.dictionary.Choices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Made-up surveys in made-up languages, whose questions come, go and change their numbers. */
class RenumberedSurveyTest extends SurveyFixture {
  private static final List<String> ALPHABETS =
      List.of("abdegiklmnoprstu", "абвгдежзиклмнопр", "αβγδεζηθικλμνξοπ", "年齢性別収入家族仕事住所学歴健康");
  private static final List<String> STYLES = List.of("Q%d. %s", "%d) %s", "%2$s (v%1$d)", "%2$s");

  /** The question that each column asks, by a reference such as "2018:Q1". */
  private final Map<String, Integer> truth = new HashMap<>();

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void applyingTheSureSuggestionsGivesEachQuestionOneVariable(int seed) {
    deliver(new Random(seed), ALPHABETS.get(seed), false, () -> {});
    applySure();
    assertEachQuestionIsOneVariable();
    assertThat(warnings()).isEmpty();
    assertThat(suggestions()).noneMatch(DictionaryEditor.Suggestion::isSure);
  }

  /** The build reads the values of only some of so many variables, and the suggestions of all. */
  @Test
  void aBuildWarnsOfEveryVariableThatTheSuggestionsMove() {
    wave(2018, rotated(0));
    assertThat(wave(2019, rotated(1))).contains("unrelated from year to year in 230 variables");
    assertThat(suggestions()).hasSize(230).allMatch(DictionaryEditor.Suggestion::isSure);
  }

  private static Asked[] rotated(int places) {
    return IntStream.range(0, 230)
        .mapToObj(
            i -> asked("V" + i, "Trust in party " + (i + places) % 230, "1 + i % 2", "Yes", "No"))
        .toArray(Asked[]::new);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 11, 12})
  void theCommandsGiveTheSameVariablesInAnyOrder(int seed) {
    Random random = new Random(seed);
    deliver(random, ALPHABETS.get(seed % 3), true, () -> {});
    Choices start = dictionary.choices();
    List<DictionaryEditor.Suggestion> commands = new ArrayList<>(suggestions());
    commands.removeIf(one -> one.command() == null);
    commands.forEach(this::follow);
    Map<String, String> first = mapping();

    edit(current -> start);
    Collections.shuffle(commands, random);
    commands.forEach(this::follow);
    assertThat(mapping()).isEqualTo(first);

    suggestions().stream().filter(one -> one.command() != null).forEach(this::follow);
    assertEachQuestionIsOneVariable();
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 21, 22, 23})
  void applyingAfterEachYearLeavesTheEarlierYearsWhereTheyAre(int seed) {
    Map<String, String> earlier = new HashMap<>();
    deliver(
        new Random(seed),
        ALPHABETS.get(seed % 4),
        false,
        () -> {
          applySure();
          Map<String, String> now = mapping();
          earlier.forEach((name, columns) -> assertThat(now.get(name)).startsWith(columns));
          earlier.putAll(now);
        });
    assertEachQuestionIsOneVariable();
  }

  private void deliver(Random random, String alphabet, boolean reworded, Runnable afterEachYear) {
    List<String> stems = Stream.generate(() -> word(random, alphabet)).limit(4).toList();
    List<String> questions =
        IntStream.range(0, 14)
            .mapToObj(
                i ->
                    String.join(
                        " ", stems.get(i % 4), word(random, alphabet), word(random, alphabet)))
            .toList();
    for (int year = 2018; year <= 2020; year++) {
      List<Integer> order = new ArrayList<>(IntStream.range(0, questions.size()).boxed().toList());
      Collections.shuffle(order, random);
      String style = STYLES.get(random.nextInt(STYLES.size()));
      Asked[] columns = new Asked[12];
      for (int i = 0; i < columns.length; i++) {
        int question = order.get(i);
        String text =
            questions.get(question)
                + (reworded && random.nextInt(5) == 0 ? " " + word(random, alphabet) : "");
        columns[i] = asked("Q" + i, style.formatted(i, text), "1 + i % " + (2 + question % 3));
        truth.put(year + ":Q" + i, question);
      }
      wave(year, columns);
      afterEachYear.run();
    }
  }

  private void assertEachQuestionIsOneVariable() {
    assertThat(mapping().values())
        .allSatisfy(
            columns ->
                assertThat(Stream.of(columns.split(" ")).map(truth::get).distinct()).hasSize(1))
        .hasSize(Set.copyOf(truth.values()).size());
  }

  private static String word(Random random, String alphabet) {
    return random
        .ints(4 + random.nextInt(5), 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(joining());
  }
}

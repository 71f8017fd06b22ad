package dev.annals.tests;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.DictionaryEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The figures of docs/suggestions.md, on public collections. Each test prints its own. */
@Tag("acceptance")
class MatchingFiguresTest extends CommandWorkspace {
  @Test
  void oneApplySortsAfrobarometerByQuestion() throws IOException {
    copy("afrobarometer/tun_r5_data.sav", "t2013.sav");
    copy("afrobarometer/tun_r6_data_en.sav", "t2015.sav");
    copy("afrobarometer/tun_r7_data.sav", "t2018.sav");
    assertThat(build()).contains("labels are unrelated from year to year in ");
    editor().applySuggestions();

    Map<String, String> variables = new HashMap<>();
    Map<String, List<Set<String>>> labels = new HashMap<>();
    for (String row :
        query("select year || ':' || upper(name), uniname, lower(label) from dictionary.columns")) {
      String[] cells = row.split("\\|", 3);
      variables.put(cells[0], cells[1]);
      labels.computeIfAbsent(cells[1], name -> new ArrayList<>()).add(words(cells[2]));
    }
    List<String[]> pairs = listed("afrobarometer");
    long together =
        pairs.stream()
            .filter(
                p ->
                    requireNonNull(variables.get(p[2] + ":" + p[0]))
                        .equals(variables.get(p[3] + ":" + p[1])))
            .count();
    List<String> mixed =
        labels.entrySet().stream()
            .filter(v -> areUnrelated(v.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    System.out.printf(
        "afrobarometer: %d of %d pairs; %s of %d mixed%n",
        together, pairs.size(), mixed, labels.size());
    assertThat(pairs).hasSize(335);
    assertThat(together).isGreaterThanOrEqualTo(319);
    assertThat(mixed).hasSizeLessThanOrEqualTo(labels.size() / 100);

    editor().align(List.of("REGION"));
    assertThat(
            query(
                "select count(distinct REGION), count(*) from t where REGION::int::text in (select"
                    + " value from dictionary.labels where uniname = 'REGION' and label = 'Sfax')"))
        .containsExactly("1|204");
    editor().missing(List.of("Q1"), List.of("Refused*", "Don't know"));
    assertThat(query("select count(distinct year), max(Q1) < 998 from t where Q1 is not null"))
        .containsExactly("3|true");
  }

  @Test
  void happinessIsMatchedByNamesAndValues() throws IOException {
    for (int year = 2015; year <= 2020; year++) {
      copy("happiness/datasets_894_813759_" + year + ".csv", "t" + year + ".csv");
    }
    assertThat(build()).containsPattern("another scale.*HEALTHY LIFE EXPECTANCY has a median of");
    for (DictionaryEditor.Suggestion suggestion : editor().suggest()) {
      String command = suggestion.command();
      if (command != null) {
        succeeded(annals(arguments(command)));
      }
    }
    Set<Set<String>> found = new HashSet<>();
    query("select string_agg(distinct upper(name), ';') from dictionary.columns group by uniname")
        .forEach(names -> found.addAll(pairsOf(List.of(names.split(";")))));
    long right = countListed("happiness", found);
    assertThat(right).isGreaterThanOrEqualTo(41);
    assertThat((found.size() - right) * 5).isLessThanOrEqualTo(found.size());
  }

  @Test
  void nhanesKeepsEveryListedPairWithFewOthers() throws IOException {
    for (int i = 0; i < 9; i++) {
      copy("nhanes/DEMO_" + (char) ('B' + i) + ".xpt.gz", "t" + (2001 + 2 * i) + ".xpt.gz");
    }
    copy("nhanes/P_DEMO.xpt.gz", "t2020.xpt.gz");
    copy("nhanes/DEMO_L.xpt.gz", "t2021.xpt.gz");
    assertThat(build("--encoding", "windows-1252"))
        .doesNotContain("unrelated")
        .contains("in 1 variable: RIDAGEMN");
    List<DictionaryEditor.Suggestion> suggestions = editor().suggest();
    Set<Set<String>> found = suggestedPairs(suggestions);
    assertThat(countListed("nhanes", found)).isEqualTo(17);
    assertThat(found).hasSizeLessThanOrEqualTo(17 + 14);
    assertThat(suggestions).noneMatch(one -> one.isSure() && one.variables().contains("DMDMARTZ"));
    assertThat(editor().merge("DMDMARTL", List.of("DMDMARTZ")).warnings())
        .anyMatch(warning -> warning.contains("codes differ"));
  }

  @Test
  void nofetalHasItsOneRenameAndNoWarningOfMeaning() {
    assertThat(succeeded(annals("build", shared("nofetal/parquet"), "-o", store())))
        .doesNotContain("unrelated", "another scale", "carries on");
    assertThat(suggestedPairs(Annals.dictionary(store(), "nofetal").suggest()))
        .containsExactly(Set.of("IDADMISALUD", "IDADMISALU"));
  }

  private DictionaryEditor editor() {
    return Annals.dictionary(store(), "t");
  }

  private void copy(String file, String name) throws IOException {
    bytes(name, Files.readAllBytes(shared("collections/" + file)));
  }

  private static Object[] arguments(String command) {
    return Pattern.compile("'([^']*)'|\"([^\"]*)\"|\\S+")
        .matcher(command)
        .results()
        .skip(1)
        .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
        .toArray();
  }

  private static List<String[]> listed(String collection) throws IOException {
    return Files.readAllLines(shared("collections/expected/" + collection + "-same.csv")).stream()
        .skip(1)
        .map(line -> line.toUpperCase(Locale.ROOT).split(","))
        .toList();
  }

  private static long countListed(String collection, Set<Set<String>> found) throws IOException {
    Set<Set<String>> listed = listed(collection).stream().map(Set::of).collect(toSet());
    long right = found.stream().filter(listed::contains).count();
    System.out.printf(
        "%s: %d of %d pairs, and %s%n",
        collection,
        right,
        listed.size(),
        found.stream().filter(pair -> !listed.contains(pair)).toList());
    return right;
  }

  private static Set<Set<String>> suggestedPairs(List<DictionaryEditor.Suggestion> suggestions) {
    return suggestions.stream()
        .filter(one -> !one.kind().equals("split"))
        .flatMap(one -> pairsOf(one.variables()).stream())
        .collect(toSet());
  }

  private static List<Set<String>> pairsOf(List<String> names) {
    return names.stream()
        .flatMap(one -> names.stream().filter(o -> one.compareTo(o) < 0).map(o -> Set.of(one, o)))
        .toList();
  }

  /** The words of a label, without its question number. */
  private static Set<String> words(String label) {
    return Set.copyOf(List.of(label.replaceFirst("^\\S+\\. ", "").split("[^a-z0-9]+")));
  }

  /** Whether two of the labels share less than a third of the shorter one's words. */
  private static boolean areUnrelated(List<Set<String>> labels) {
    return labels.stream()
        .anyMatch(
            one ->
                labels.stream()
                    .anyMatch(
                        o ->
                            3 * one.stream().filter(o::contains).count()
                                < Math.min(one.size(), o.size())));
  }
}

package dev.annals.internal.harmonise;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.annals.DictionaryEditor;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.edits.ColumnMapping;
import dev.annals.internal.harmonise.edits.VariableEdits;
import dev.annals.internal.harmonise.suggest.DictionarySuggestions;
import dev.annals.internal.harmonise.suggest.MeaningWarnings;
import dev.annals.internal.harmonise.suggest.SuggestionEdits;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.SourceCodes;
import dev.annals.internal.sql.dictionary.Variable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A made-up survey, whose columns have labels and value labels. */
abstract class SurveyFixture extends RegisterFixture {
  /**
   * A column of a made-up part.
   *
   * @param cells SQL over the row number {@code i}
   */
  record Asked(String name, @Nullable String label, String cells, Map<String, String> answers) {}

  static Asked asked(String name, @Nullable String label, String cells, String... answers) {
    Map<String, String> byCode = new LinkedHashMap<>();
    IntStream.range(0, answers.length).forEach(i -> byCode.put("" + (i + 1), answers[i]));
    return new Asked(name, label, cells, byCode);
  }

  /** Delivers a year of 200 rows, and returns the build's warnings of meaning. */
  String wave(int year, Asked... columns) {
    addPart(
        year,
        "t" + year + ".sav",
        Stream.of(columns)
            .map(column -> column.cells() + " as \"" + column.name() + '"')
            .collect(joining(", ", "select ", " from range(200) r(i)")));
    Part bare = parts.remove(parts.size() - 1);
    List<PartColumn> labelled = new ArrayList<>();
    for (int i = 0; i < columns.length; i++) {
      PartColumn column = bare.columns().get(i);
      SourceCodes codes = new SourceCodes(columns[i].answers(), List.of());
      labelled.add(
          new PartColumn(
              column.name(), column.type(), columns[i].label(), column.empty(), codes, null));
    }
    parts.add(new Part(year, bare.file(), bare.id(), bare.rows(), labelled, bare.runs()));
    edit(RegisterDictionary::choices);
    return warnings();
  }

  String warnings() {
    return new MeaningWarnings(dictionary, session, Path.of("s"))
        .ofBuild(part -> true).stream().map(UserNotice::text).collect(joining("\n"));
  }

  List<DictionaryEditor.Suggestion> suggestions() {
    return DictionarySuggestions.of(dictionary, session, Path.of("s"));
  }

  /** Each suggestion's confidence and command, such as "sure merge A B". */
  List<String> suggested() {
    return suggestions().stream()
        .filter(one -> one.command() != null)
        .map(one -> (one.isSure() ? "sure " : "likely ") + String.join(" ", words(one)))
        .toList();
  }

  void applySure() {
    edit(current -> SuggestionEdits.applySure(current, session, new SummaryBuilder()));
  }

  void dismiss(String uniname, @Nullable String other) {
    edit(
        current ->
            other == null
                ? SuggestionEdits.dismiss(current, session, uniname)
                : SuggestionEdits.keepApart(current, uniname, other));
  }

  /** Runs a suggestion's map or merge. */
  void follow(DictionaryEditor.Suggestion suggestion) {
    List<String> words = words(suggestion);
    List<String> rest = words.subList(2, words.size());
    edit(
        current ->
            words.get(0).equals("merge")
                ? VariableEdits.merge(current, words.get(1), rest)
                : ColumnMapping.map(current, words.get(1), rest, new SummaryBuilder()));
  }

  /** The columns of each variable, such as "2018:Q1 2019:Q2". */
  Map<String, String> mapping() {
    Map<String, String> mapping = new TreeMap<>();
    for (Variable variable : dictionary.variables()) {
      mapping.put(
          variable.uniname(),
          variable.occurrences().stream()
              .map(o -> o.part().year() + ":" + o.column().name())
              .collect(joining(" ")));
    }
    return mapping;
  }

  private static List<String> words(DictionaryEditor.Suggestion suggestion) {
    String command = requireNonNull(suggestion.command());
    return List.of(command.replaceFirst("annals dictionary (\\w+) s t", "$1").split(" "));
  }
}

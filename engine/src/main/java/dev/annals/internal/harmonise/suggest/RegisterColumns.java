package dev.annals.internal.harmonise.suggest;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Dismissal;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every column that a register has, by part and by variable. */
final class RegisterColumns {
  private final RegisterDictionary dictionary;
  private final List<PartColumns> parts = new ArrayList<>();
  private final Map<Choices.Place, MatchedColumn> byPlace = new HashMap<>();
  private final Map<String, List<MatchedColumn>> byVariable = new HashMap<>();
  private final Map<String, List<Dismissal>> dismissals;
  private @Nullable WordWeights labelWeights;
  private @Nullable WordWeights nameWeights;

  RegisterColumns(RegisterDictionary dictionary) {
    this.dictionary = dictionary;
    dismissals =
        dictionary.choices().all(Dismissal.class).stream().collect(groupingBy(Dismissal::uniname));
    Map<Choices.Place, Function<PartColumns, MatchedColumn>> placed = new HashMap<>();
    for (Variable variable : dictionary.variables()) {
      variable
          .occurrences()
          .forEach(o -> placed.put(o.place(), part -> new MatchedColumn(variable, o, part)));
    }
    SharedWords words = new SharedWords();
    for (Part part : dictionary.parts()) {
      PartColumns own = new PartColumns(parts.size(), words);
      parts.add(own);
      part.columns().stream()
          .map(column -> placed.get(Choices.Place.of(part.year(), column.name())))
          .filter(Objects::nonNull)
          .forEach(column -> add(column.apply(own)));
    }
    dictionary
        .conversions()
        .forEach(c -> at(c.occurrence().place()).ifPresent(column -> column.setConversion(c)));
    applyOwnLabels();
  }

  RegisterDictionary dictionary() {
    return dictionary;
  }

  List<PartColumns> parts() {
    return parts;
  }

  Stream<MatchedColumn> all() {
    return parts.stream().flatMap(part -> part.columns().stream());
  }

  Optional<MatchedColumn> at(Choices.Place place) {
    return Optional.ofNullable(byPlace.get(place));
  }

  /** A variable's columns, oldest first. */
  List<MatchedColumn> of(Variable variable) {
    return of(variable.uniname());
  }

  List<MatchedColumn> of(String uniname) {
    return byVariable.getOrDefault(uniname, List.of());
  }

  /** What the user has dismissed of this kind about a variable. */
  Stream<Dismissal> dismissed(String kind, String uniname) {
    return dismissals.getOrDefault(uniname, List.of()).stream().filter(d -> d.kind().equals(kind));
  }

  WordWeights labelWeights() {
    if (labelWeights == null) {
      labelWeights = weights(MatchedColumn::label);
    }
    return labelWeights;
  }

  WordWeights nameWeights() {
    if (nameWeights == null) {
      nameWeights = weights(MatchedColumn::name);
    }
    return nameWeights;
  }

  private WordWeights weights(Function<MatchedColumn, TextWords> text) {
    WordWeights weights = new WordWeights();
    parts.parallelStream()
        .map(part -> part.columns().stream().map(text).toList())
        .forEachOrdered(weights::addPart);
    return weights;
  }

  private void add(MatchedColumn column) {
    column.part().columns().add(column);
    byPlace.put(column.occurrence().place(), column);
    byVariable.computeIfAbsent(column.variable().uniname(), u -> new ArrayList<>()).add(column);
  }

  /** Where the user has recoded or labelled a variable, its sources' labels no longer hold. */
  private void applyOwnLabels() {
    Choices choices = dictionary.choices();
    Set<String> edited =
        Stream.concat(
                choices.all(Recode.class).stream().map(Recode::uniname),
                choices.all(ValueLabel.class).stream().map(ValueLabel::uniname))
            .collect(toSet());
    if (edited.isEmpty()) {
      return;
    }
    Map<String, List<ValueLabel>> labels =
        dictionary.labels().stream().collect(groupingBy(ValueLabel::uniname));
    all()
        .filter(column -> edited.contains(column.variable().uniname()))
        .forEach(
            column -> {
              Map<String, String> inForce = new HashMap<>();
              labels.getOrDefault(column.variable().uniname(), List.of()).stream()
                  .filter(label -> !label.isVoid() && label.years().contains(column.year()))
                  .forEach(label -> inForce.put(label.value(), label.label()));
              column.setValueLabels(inForce);
            });
  }
}

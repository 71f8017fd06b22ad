package dev.annals.internal.sql.dictionary;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.derive.CheckedProgram;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of the dictionary.
 *
 * @param known its name, and what the user set
 * @param proposed the class that the data suggests
 * @param coverage the percentage of parts that have it
 * @param occurrences its columns, oldest part first
 * @param definition what makes it, if it is derived
 */
public record Variable(
    Choices.KnownVariable known,
    Uniclass uniclass,
    Uniclass proposed,
    double coverage,
    List<VariableOccurrence> occurrences,
    @Nullable String definition) {

  static Variable derived(CheckedProgram.Column column, @Nullable String label) {
    Uniclass uniclass =
        column.type().isFactor() ? new Uniclass.Factor(List.of()) : column.type().uniclass();
    return new Variable(
        new Choices.KnownVariable(column.name(), null, label),
        uniclass,
        uniclass,
        100,
        List.of(),
        column.assignment().toString());
  }

  public boolean isDerived() {
    return occurrences.isEmpty();
  }

  public String uniname() {
    return known.uniname();
  }

  /** Whether the user set its class. */
  public boolean isChosen() {
    return known.uniclass() != null;
  }

  /** Whether its class is a proposal that was found to take every cell. */
  boolean takesAll() {
    return !isChosen() && intents().findAny().isEmpty();
  }

  /** What its columns were read as, where their types do not say it. */
  public Stream<ReadAsClass> intents() {
    return occurrences.stream().map(o -> o.column().intent()).filter(Objects::nonNull);
  }

  /** The commonest class of its columns; ties are joined. */
  public String classMode() {
    if (isDerived()) {
      return "derived";
    }
    Map<String, Long> counts = classCounts();
    long most = Collections.max(counts.values());
    return counts.entrySet().stream()
        .filter(e -> e.getValue() == most)
        .map(Map.Entry::getKey)
        .collect(joining("; "));
  }

  /** The classes of its columns, in order of appearance. */
  public String uniqueClasses() {
    return String.join("; ", classCounts().keySet());
  }

  /** The user's label, or else that of its sources. */
  public @Nullable String label() {
    String own = known.label();
    return own == null ? sourceLabel() : own.isEmpty() ? null : own;
  }

  /** The latest label that a source gave it, or the definition of a derived one. */
  public @Nullable String sourceLabel() {
    return occurrences.stream()
        .map(o -> o.column().label())
        .filter(Objects::nonNull)
        .reduce((older, newer) -> newer)
        .orElse(definition);
  }

  /** Returns each label that its sources gave it, with its years, oldest first. */
  public Map<String, YearSet> sourceLabels() {
    Map<String, List<@Nullable Integer>> years = new LinkedHashMap<>();
    for (VariableOccurrence o : occurrences) {
      String label = o.column().label();
      if (label != null) {
        years.computeIfAbsent(label, key -> new ArrayList<>()).add(o.part().year());
      }
    }
    Map<String, YearSet> labels = new LinkedHashMap<>();
    years.forEach((label, some) -> labels.put(label, YearSet.of(some)));
    return labels;
  }

  /** The years of the parts that have it. */
  public List<@Nullable Integer> years() {
    return occurrences.stream().<@Nullable Integer>map(o -> o.part().year()).distinct().toList();
  }

  public List<VariableOccurrence> occurrencesIn(@Nullable Integer year) {
    return occurrences.stream().filter(o -> Objects.equals(o.part().year(), year)).toList();
  }

  /** Whether its values are numbers or padded codes, so that 9 and 09 are one code. */
  public boolean holdsNumbers() {
    return uniclass instanceof Uniclass.Code
        || uniclass.type().isNumber()
        || occurrences.stream().allMatch(o -> o.cell().type().isNumber());
  }

  /** Whether a cell could have this code. Among numbers, none has Stata's {@code .a}. */
  public boolean canHold(String code) {
    return !holdsNumbers() || Recode.number(code).isPresent();
  }

  /** Its columns in each part, by the part's id. Only merged variables have several in one. */
  public Map<String, List<VariableOccurrence>> byPart() {
    return occurrences.stream()
        .collect(groupingBy(o -> o.part().id(), LinkedHashMap::new, Collectors.toList()));
  }

  private Map<String, Long> classCounts() {
    return occurrences.stream()
        .collect(
            groupingBy(
                o -> o.column().uniclass().text(), LinkedHashMap::new, Collectors.counting()));
  }
}

package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.NameComparison;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps each column to the variable that it had, or else to that of its namesake in other years. */
final class UninameMapper {
  private final Map<Choices.Place, Choices.KnownColumn> byPlace = new LinkedHashMap<>();
  private final Map<String, Choices.KnownColumn> latestByName = new HashMap<>();
  private final Map<String, String> spellings = new HashMap<>();
  private final Set<String> reserved;
  private final Map<String, List<VariableOccurrence>> groups = new LinkedHashMap<>();
  private final Map<Choices.Place, Choices.KnownColumn> columns = new LinkedHashMap<>();

  UninameMapper(Choices choices, List<Part> parts) {
    reserved = reserved(parts);
    for (Choices.KnownColumn column :
        choices.columns().stream()
            .sorted(comparing(Choices.KnownColumn::year, Part.YEAR_ORDER))
            .toList()) {
      byPlace.put(column.place(), column);
      latestByName.put(fold(column.name()), column);
    }
    choices
        .variables()
        .forEach(known -> spellings.putIfAbsent(fold(known.uniname()), known.uniname()));
    parts.forEach(this::map);
    byPlace.values().stream()
        .filter(gone -> !gone.isByName())
        .forEach(gone -> columns.putIfAbsent(gone.place(), gone));
  }

  /** The folded names of the columns that a register adds. */
  static Set<String> reserved(List<Part> parts) {
    return Stream.of(
            Part.YEAR,
            Part.SOURCE_FILE,
            parts.stream().anyMatch(Part::hasPeriods) ? Part.PERIOD : Part.YEAR)
        .map(NameComparison::fold)
        .collect(toSet());
  }

  /** The columns of each uniname, oldest part first. */
  Map<String, List<VariableOccurrence>> groups() {
    return groups;
  }

  List<Choices.KnownColumn> columns() {
    return List.copyOf(columns.values());
  }

  private void map(Part part) {
    Map<String, PartColumn> holders = holders(part);
    for (PartColumn column : part.columns()) {
      String uniname = wanted(part, column);
      if (uniname != null && mustYield(part, column, holders.getOrDefault(uniname, column))) {
        uniname = freeName(uniname, part);
      }
      if (uniname != null) {
        groups
            .computeIfAbsent(uniname, u -> new ArrayList<>())
            .add(new VariableOccurrence(part, column));
      }
      Choices.KnownColumn mapped = new Choices.KnownColumn(part.year(), column.name(), uniname);
      columns.put(mapped.place(), mapped);
    }
  }

  private @Nullable String wanted(Part part, PartColumn column) {
    Choices.KnownColumn model = model(part, column);
    String wanted = model == null ? fold(column.name()) : model.uniname();
    return wanted == null ? null : spelling(wanted);
  }

  /** The column itself if it is known, or else its latest namesake. */
  private Choices.@Nullable KnownColumn model(Part part, PartColumn column) {
    Choices.KnownColumn known = byPlace.get(Choices.Place.of(part.year(), column.name()));
    return known != null ? known : latestByName.get(fold(column.name()));
  }

  /** Of the columns of a part that lead to one variable, returns the one with the best claim. */
  private Map<String, PartColumn> holders(Part part) {
    Comparator<PartColumn> claim =
        comparing((PartColumn column) -> !isNew(part, column))
            .thenComparing(column -> hasLabelOf(column, wanted(part, column)))
            .thenComparing(
                column ->
                    Optional.ofNullable(model(part, column))
                        .map(Choices.KnownColumn::year)
                        .orElse(0));
    Map<String, PartColumn> holders = new HashMap<>();
    for (PartColumn column : part.columns()) {
      String uniname = wanted(part, column);
      if (uniname != null) {
        holders.merge(uniname, column, BinaryOperator.maxBy(claim));
      }
    }
    return holders;
  }

  /**
   * Whether a new column would share its variable with another question of its part, as where a
   * survey uses both of the numbers that one question had in earlier years.
   */
  private boolean mustYield(Part part, PartColumn column, PartColumn holder) {
    return !holder.name().equals(column.name())
        && isNew(part, column)
        && column.label() != null
        && holder.label() != null
        && !wording(column).equals(wording(holder));
  }

  private boolean hasLabelOf(PartColumn column, @Nullable String uniname) {
    String own = wording(column);
    return !own.isEmpty()
        && groups.getOrDefault(uniname, List.of()).stream()
            .anyMatch(earlier -> wording(earlier.column()).equals(own));
  }

  /** A column's label without its own name, with which surveys often begin it. */
  private static String wording(PartColumn column) {
    String key = LabelComparison.key(Objects.requireNonNullElse(column.label(), ""));
    return key.replaceFirst("^" + Pattern.quote(fold(column.name())), "");
  }

  private boolean isNew(Part part, PartColumn column) {
    return !byPlace.containsKey(Choices.Place.of(part.year(), column.name()));
  }

  private String freeName(String uniname, Part part) {
    String stem = uniname + "_" + (part.year() == null ? fold(YearSet.UNDATED) : part.year());
    String name = stem;
    for (int n = 2; spellings.containsKey(fold(name)); n++) {
      name = stem + "_" + n;
    }
    return spelling(name);
  }

  private String spelling(String uniname) {
    String free = reserved.contains(fold(uniname)) ? uniname + "_IN_FILE" : uniname;
    return spellings.computeIfAbsent(fold(free), folded -> free);
  }
}

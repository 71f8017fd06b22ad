package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.NameComparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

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
    for (PartColumn column : part.columns()) {
      Choices.KnownColumn known = byPlace.get(Choices.Place.of(part.year(), column.name()));
      Choices.KnownColumn model = known != null ? known : latestByName.get(fold(column.name()));
      String wanted = model == null ? fold(column.name()) : model.uniname();
      String uniname = wanted == null ? null : spelling(wanted);
      if (uniname != null) {
        groups
            .computeIfAbsent(uniname, u -> new ArrayList<>())
            .add(new VariableOccurrence(part, column));
      }
      Choices.KnownColumn mapped = new Choices.KnownColumn(part.year(), column.name(), uniname);
      columns.put(mapped.place(), mapped);
    }
  }

  private String spelling(String uniname) {
    String free = reserved.contains(fold(uniname)) ? uniname + "_IN_FILE" : uniname;
    return spellings.computeIfAbsent(fold(free), folded -> free);
  }
}

package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.dictionary.PartColumn.fold;
import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Maps each column to its variable: as before, else as its name is mapped in other years. */
final class Uninames {
  private record Place(@Nullable Integer year, String foldedName) {}

  private final List<Part> parts;
  private final Map<Place, Choices.KnownColumn> byPlace = new HashMap<>();
  private final Map<String, Choices.KnownColumn> latestByName = new HashMap<>();
  private final Map<String, String> spellings = new HashMap<>();
  private final Set<String> reserved =
      new HashSet<>(Set.of(fold(Part.YEAR), fold(Part.SOURCE_FILE)));

  Uninames(Choices choices, List<Part> parts) {
    this.parts = parts;
    choices.columns().stream()
        .sorted(comparing(Choices.KnownColumn::year, Part.YEAR_ORDER))
        .forEach(
            column -> {
              byPlace.put(new Place(column.year(), fold(column.name())), column);
              latestByName.put(fold(column.name()), column);
            });
    choices.variables().forEach(known -> spellings.put(fold(known.uniname()), known.uniname()));
    if (parts.stream().anyMatch(Part::hasPeriods)) {
      reserved.add(fold(Part.PERIOD));
    }
  }

  /** The columns of each uniname, oldest part first. */
  Map<String, List<Occurrence>> group() {
    Map<String, List<Occurrence>> groups = new LinkedHashMap<>();
    for (Part part : parts) {
      Set<String> taken = new HashSet<>();
      part.columns()
          .forEach(
              column ->
                  known(part, column)
                      .map(Choices.KnownColumn::uniname)
                      .ifPresent(u -> taken.add(fold(u))));
      for (PartColumn column : part.columns()) {
        Optional<Choices.KnownColumn> known = known(part, column);
        String uniname = known.isPresent() ? known.get().uniname() : fresh(column, taken);
        if (uniname != null) {
          groups
              .computeIfAbsent(spelling(uniname), u -> new ArrayList<>())
              .add(new Occurrence(part, column));
        }
      }
    }
    return groups;
  }

  private Optional<Choices.KnownColumn> known(Part part, PartColumn column) {
    return Optional.ofNullable(byPlace.get(new Place(part.year(), fold(column.name()))));
  }

  /** A new column never joins another of its part unasked, since one would hide the other. */
  private @Nullable String fresh(PartColumn column, Set<String> taken) {
    String own = fold(column.name());
    Choices.KnownColumn namesake = latestByName.get(own);
    String uniname = namesake == null ? own : namesake.uniname();
    if (uniname == null) {
      return null;
    }
    for (int n = 1; !taken.add(fold(spelling(uniname))); n++) {
      uniname = n == 1 ? own : own + "_" + n;
    }
    return uniname;
  }

  private String spelling(String uniname) {
    String free = reserved.contains(fold(uniname)) ? uniname + "_IN_FILE" : uniname;
    return spellings.computeIfAbsent(fold(free), folded -> free);
  }
}

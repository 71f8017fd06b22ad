package dev.annals.internal.harmonise.edits;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.LabelComparison;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts columns of single years into variables, and moves aside the columns that were there. */
public final class ColumnMapping {
  private final RegisterDictionary current;

  /** Each variable's name as it is spelled, by its folded name. */
  private final Map<String, String> spellings = new HashMap<>();

  private final Map<Choices.Place, String> targets = new HashMap<>();

  private ColumnMapping(RegisterDictionary current) {
    this.current = current;
    current.choices().variables().forEach(one -> spellings.put(fold(one.uniname()), one.uniname()));
  }

  /** Maps columns that are written as {@code 2013:Q59A} or {@code 2013-2015:Q59A} to a variable. */
  public static Choices map(
      RegisterDictionary current, String uniname, List<String> columns, SummaryBuilder summary) {
    MistakeList mistakes = new MistakeList();
    if (uniname.isBlank() || columns.isEmpty()) {
      mistakes.add("map", "name the variable, and then its columns, such as 2013:Q59A");
    }
    List<Choices.Place> places = places(current, columns, mistakes);
    mistakes.throwIfAny("the edit of " + current.register(), "Nothing was changed");
    String name = current.variable(uniname).isPresent() ? uniname : uniname.strip();
    return map(current, Map.of(name, places), summary);
  }

  /**
   * Maps the columns of several variables at once. A variable keeps its columns of other years.
   * Another column that it has in one of these years gets a variable named with its first year.
   */
  public static Choices map(
      RegisterDictionary current, Map<String, List<Choices.Place>> groups, SummaryBuilder summary) {
    ColumnMapping mapping = new ColumnMapping(current);
    Map<String, Set<@Nullable Integer>> claimed = new HashMap<>();
    groups.forEach(
        (written, places) -> {
          String name = mapping.spellings.computeIfAbsent(fold(written), folded -> written);
          for (Choices.Place place : places) {
            mapping.targets.put(place, name);
            claimed.computeIfAbsent(name, key -> new HashSet<>()).add(place.year());
          }
        });
    for (Variable variable : current.variables()) {
      Set<@Nullable Integer> years = claimed.get(variable.uniname());
      if (years != null) {
        mapping.displace(variable, years, summary);
      }
    }
    return new ColumnMoves(current, mapping.targets).choices();
  }

  /** Returns the places of columns that are written as for {@code dictionary map}. */
  public static List<Choices.Place> places(
      RegisterDictionary current, List<String> columns, MistakeList mistakes) {
    return columns.stream().flatMap(column -> find(current, column, mistakes).stream()).toList();
  }

  /** Displaced columns stay together unless their labels differ. */
  private void displace(Variable variable, Set<@Nullable Integer> years, SummaryBuilder summary) {
    Map<String, List<VariableOccurrence>> byLabel = new LinkedHashMap<>();
    for (VariableOccurrence column : variable.occurrences()) {
      if (years.contains(column.part().year()) && !targets.containsKey(column.place())) {
        String label = LabelComparison.key(requireNonNullElse(column.column().label(), ""));
        byLabel.computeIfAbsent(label, key -> new ArrayList<>()).add(column);
      }
    }
    for (List<VariableOccurrence> columns : byLabel.values()) {
      String name = freeName(variable.uniname(), columns.get(0).part().year());
      columns.forEach(column -> targets.put(column.place(), name));
      summary.tell(
          warning(
                  "column-displaced",
                  variable.uniname() + " already had " + VariableOccurrence.phrase(columns),
                  ", which is now the variable " + name)
              .about(current.register()));
    }
  }

  private String freeName(String uniname, @Nullable Integer year) {
    String stem = uniname + "_" + (year == null ? fold(YearSet.UNDATED) : year);
    String name = stem;
    for (int n = 2; spellings.putIfAbsent(fold(name), name) != null; n++) {
      name = stem + "_" + n;
    }
    return name;
  }

  private static List<Choices.Place> find(
      RegisterDictionary current, String written, MistakeList mistakes) {
    int colon = written.indexOf(':');
    Optional<YearSet> years =
        colon < 1 ? Optional.empty() : YearSet.parse(written.substring(0, colon));
    if (years.isEmpty()) {
      mistakes.add(written, "write a column as YEAR:NAME, such as 2013:Q59A or 2013-2015:Q59A");
      return List.of();
    }
    String name = written.substring(colon + 1);
    List<Part> parts =
        current.parts().stream().filter(p -> years.get().contains(p.year())).toList();
    List<Choices.Place> found = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (Part part : parts) {
      for (PartColumn column : part.columns()) {
        others.add(column.name());
        if (fold(column.name()).equals(fold(name))) {
          found.add(Choices.Place.of(part.year(), name));
        }
      }
    }
    if (parts.isEmpty()) {
      mistakes.add(written, current.register(), " has no part", years.get().phrase());
    } else if (found.isEmpty()) {
      mistakes.add(
          written,
          "there is no column " + name + years.get().phrase() + ".",
          NameComparison.nearest(name, others));
    }
    return found;
  }
}

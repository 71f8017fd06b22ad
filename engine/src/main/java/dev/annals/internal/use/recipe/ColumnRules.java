package dev.annals.internal.use.recipe;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A register's {@code columns}: the variable of each column that does not go by its name. A row
 * without years holds for the years that no other row of its name has, also those still to come.
 */
final class ColumnRules {
  /** A row. Its uniname is null where the column is left out of the register. */
  record Row(String place, String name, YearSet years, @Nullable String uniname, boolean idle) {}

  private final List<Row> rows = new ArrayList<>();
  private final Map<String, List<Row>> byName = new LinkedHashMap<>();

  ColumnRules(TomlValue list) {
    for (TomlValue written : list.elements()) {
      written.allowing(List.of("name", "years", "uniname", "left-out", IdleChoices.KEY));
      TomlValue years = written.get("years");
      Row row =
          new Row(
              written.place(),
              written.get("name").requiredText(),
              written.mistakes().years(years.place(), years.text()),
              written.get("left-out").isTrue() ? null : written.get("uniname").requiredText(),
              written.get(IdleChoices.KEY).isTrue());
      List<Row> namesakes = byName.computeIfAbsent(fold(row.name()), name -> new ArrayList<>());
      for (Row other : namesakes) {
        if (isGeneral(row) == isGeneral(other) && row.years().overlaps(other.years())) {
          written.mistake(other.place(), " already maps ", row.name(), " in some of these years");
        }
      }
      namesakes.add(row);
      rows.add(row);
    }
  }

  /**
   * Returns the rows for a dictionary.
   *
   * @param usual gives the uniname that a column has by its name
   */
  static List<Map<String, Object>> of(RegisterDictionary dictionary, UnaryOperator<String> usual) {
    Map<String, List<Choices.KnownColumn>> byName = new TreeMap<>();
    dictionary.choices().columns().stream()
        .sorted(comparing(Choices.KnownColumn::year, Part.YEAR_ORDER))
        .forEach(one -> byName.computeIfAbsent(fold(one.name()), n -> new ArrayList<>()).add(one));
    Set<String> present = names(dictionary.parts());
    Set<String> hiding = hidingVariables(dictionary);
    List<Map<String, Object>> rows = new ArrayList<>();
    for (List<Choices.KnownColumn> namesakes : byName.values()) {
      Choices.KnownColumn latest = namesakes.get(namesakes.size() - 1);
      Map<Optional<String>, List<@Nullable Integer>> others = new LinkedHashMap<>();
      namesakes.stream()
          .filter(one -> !Objects.equals(one.uniname(), latest.uniname()))
          .forEach(
              one ->
                  others
                      .computeIfAbsent(Optional.ofNullable(one.uniname()), u -> new ArrayList<>())
                      .add(one.year()));
      String name = fold(latest.name());
      Predicate<Optional<String>> idle =
          uniname -> !present.contains(name) || uniname.filter(hiding::contains).isPresent();
      Optional<String> general = Optional.ofNullable(latest.uniname());
      if (!usual.apply(latest.name()).equals(latest.uniname())) {
        rows.add(row(name, YearSet.ALL, general, idle.test(general)));
      }
      others.forEach(
          (uniname, years) -> rows.add(row(name, YearSet.of(years), uniname, idle.test(uniname))));
    }
    return rows;
  }

  /** The folded names of the parts' columns. */
  static Set<String> names(List<Part> parts) {
    return parts.stream()
        .flatMap(part -> part.columns().stream())
        .map(column -> fold(column.name()))
        .collect(toSet());
  }

  /** The variables in which one column hides a value of another. */
  static Set<String> hidingVariables(RegisterDictionary dictionary) {
    return dictionary.conversions().stream()
        .filter(conversion -> conversion.hidden() > 0)
        .map(conversion -> conversion.variable().uniname())
        .collect(toSet());
  }

  List<Row> rows() {
    return rows;
  }

  /** Returns the names that a variable's column may have in a year, the likeliest first. */
  List<String> namesOf(String uniname, @Nullable Integer year) {
    return Stream.concat(Stream.of(fold(uniname)), byName.keySet().stream())
        .filter(
            name -> fold(Objects.toString(known(year, name).uniname(), "")).equals(fold(uniname)))
        .distinct()
        .toList();
  }

  /**
   * Returns the mapping of the parts' columns, and of those that the rows name and the parts lack.
   *
   * @param isNew tells the years that the recipe was not made from. Where no row names such a year,
   *     its columns are left to be mapped as a new delivery's are.
   */
  List<Choices.KnownColumn> columns(List<Part> parts, Predicate<@Nullable Integer> isNew) {
    Map<Choices.Place, Choices.KnownColumn> columns = new LinkedHashMap<>();
    for (Part part : parts) {
      for (PartColumn column : part.columns()) {
        List<Row> namesakes = byName.getOrDefault(fold(column.name()), List.of());
        if (!isNew.test(part.year()) || !namesakes.stream().allMatch(ColumnRules::isGeneral)) {
          Choices.KnownColumn known = known(part.year(), column.name());
          columns.put(known.place(), known);
        }
      }
    }
    for (Row row : rows) {
      if (!row.years().isOpen()) {
        row.years().each().stream()
            .map(year -> known(year, row.name()))
            .forEach(known -> columns.putIfAbsent(known.place(), known));
      }
    }
    rows.stream().filter(ColumnRules::isGeneral).forEach(row -> makeLatest(row, columns));
    return List.copyOf(columns.values());
  }

  /** A store maps a new column as its latest namesake, so that one must follow the general row. */
  private static void makeLatest(Row row, Map<Choices.Place, Choices.KnownColumn> columns) {
    Optional<Choices.KnownColumn> latest =
        columns.values().stream()
            .filter(known -> fold(known.name()).equals(fold(row.name())))
            .max(comparing(Choices.KnownColumn::year, Part.YEAR_ORDER));
    if (latest.filter(known -> Objects.equals(known.uniname(), row.uniname())).isEmpty()) {
      int year = latest.map(Choices.KnownColumn::year).orElse(0) + 1;
      Choices.KnownColumn next = new Choices.KnownColumn(year, row.name(), row.uniname());
      columns.putIfAbsent(next.place(), next);
    }
  }

  private Choices.KnownColumn known(@Nullable Integer year, String name) {
    Optional<Row> row =
        byName.getOrDefault(fold(name), List.of()).stream()
            .filter(one -> one.years().contains(year))
            .min(comparing(ColumnRules::isGeneral));
    return new Choices.KnownColumn(year, name, row.isPresent() ? row.get().uniname() : fold(name));
  }

  private static boolean isGeneral(Row row) {
    return row.years().equals(YearSet.ALL);
  }

  private static Map<String, Object> row(
      String name, YearSet years, Optional<String> uniname, boolean idle) {
    Map<String, Object> row = new LinkedHashMap<>(Map.of("name", name));
    if (!years.equals(YearSet.ALL)) {
      row.put("years", years.text());
    }
    uniname.ifPresentOrElse(to -> row.put("uniname", to), () -> row.put("left-out", true));
    return IdleChoices.marked(row, idle);
  }
}

package dev.annals.internal.use.recipe;

import static dev.annals.internal.base.message.MarkedText.quoted;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.harmonise.kinds.ChoiceColumn;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.harmonise.kinds.ChoiceRow;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Lookup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A register's list of each kind of choice, with a key for each column of the kind's table. */
final class ChoiceLists {
  /** A lookup names its table under this key, in place of its copy and where that came from. */
  private static final String TABLE = "table";

  private static final Set<String> OF_COPY = Set.of("copy", "source");

  /** A choice, and the row that it was read from. */
  record Written(Object choice, String place, boolean idle) {}

  private ChoiceLists() {}

  /**
   * Writes the user's choices of one kind.
   *
   * @param tableNames gives the name of a lookup's table in the recipe
   */
  static <T> void write(
      ChoiceKind<T> kind,
      Choices choices,
      IdleChoices idle,
      Function<Lookup, String> tableNames,
      TomlText toml) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (T choice : choices.all(kind.type())) {
      Map<String, Object> row = new LinkedHashMap<>();
      for (ChoiceColumn<T> column : columns(kind)) {
        String cell = requireNonNullElse(column.cell().apply(choice), "");
        if (!cell.isEmpty() || !column.isOptional()) {
          row.put(key(column.name()), cell);
        }
      }
      if (choice instanceof Lookup lookup) {
        row.put(TABLE, tableNames.apply(lookup));
      }
      rows.add(IdleChoices.marked(row, idle.isIdle(kind, choice)));
    }
    toml.putRows(key(kind.table()), rows);
  }

  /**
   * Reads the choices of one kind, and checks them against each other.
   *
   * @param copies the digest of each lookup table, by its name in the recipe
   */
  static <T> List<Written> read(
      ChoiceKind<T> kind, TomlValue register, Map<String, String> copies) {
    List<String> keys =
        new ArrayList<>(columns(kind).stream().map(one -> key(one.name())).toList());
    keys.addAll(isLookup(kind) ? List.of(TABLE, IdleChoices.KEY) : List.of(IdleChoices.KEY));
    List<Written> written = new ArrayList<>();
    for (TomlValue row : register.get(key(kind.table())).elements()) {
      row.allowing(keys);
      Map<String, String> cells = isLookup(kind) ? lookupCells(row, copies) : new HashMap<>();
      for (ChoiceColumn<T> column : columns(kind)) {
        TomlValue cell = row.get(key(column.name()));
        if (cell.exists()) {
          cells.put(column.name(), String.join(", ", cell.texts()));
        } else if (!column.isOptional() && !cells.containsKey(column.name())) {
          cell.mistake(cell.key(), " is missing");
          cells.put(column.name(), "?");
        }
      }
      T choice =
          kind.read(
              new ChoiceRow(
                  name -> cells.getOrDefault(name, ""),
                  name -> row.get(key(name)).place(),
                  row.mistakes()));
      written.add(new Written(choice, row.place(), row.get(IdleChoices.KEY).isTrue()));
    }
    kind.check(choices(kind, written), places(written), register.mistakes());
    return written;
  }

  static <T> List<T> choices(ChoiceKind<T> kind, List<Written> written) {
    return written.stream()
        .map(Written::choice)
        .filter(kind.type()::isInstance)
        .map(kind.type()::cast)
        .toList();
  }

  static ChoicePlaces places(List<Written> written) {
    IdentityHashMap<Object, String> places = new IdentityHashMap<>();
    written.forEach(one -> places.put(one.choice(), one.place()));
    return new ChoicePlaces() {
      @Override
      public Optional<String> place(ChoiceKind<?> kind, Object choice) {
        return Optional.ofNullable(places.get(choice));
      }
    };
  }

  static String key(String name) {
    return name.replace('_', '-');
  }

  private static Map<String, String> lookupCells(TomlValue row, Map<String, String> copies) {
    String table = row.get(TABLE).text();
    if (!copies.containsKey(table)) {
      row.get(TABLE)
          .mistake(
              "[" + LookupPairs.TABLES + "] has no table ",
              quoted(table),
              "." + NameComparison.nearest(table, copies.keySet()));
    }
    return new HashMap<>(
        Map.of(
            "copy", copies.getOrDefault(table, "0".repeat(32)),
            "source", table,
            "uniclass", PlainClass.CHARACTER.text()));
  }

  private static <T> List<ChoiceColumn<T>> columns(ChoiceKind<T> kind) {
    return kind.columns().stream()
        .filter(column -> !isLookup(kind) || !OF_COPY.contains(column.name()))
        .toList();
  }

  private static boolean isLookup(ChoiceKind<?> kind) {
    return kind.type() == Lookup.class;
  }
}

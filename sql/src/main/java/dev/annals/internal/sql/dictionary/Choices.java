package dev.annals.internal.sql.dictionary;

import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.UniclassParser;
import dev.annals.internal.sql.derive.Assignment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that a register's dictionary holds beyond what its parts say. A store keeps it as JSON, so
 * the names of the nested records' components are part of the store's format.
 *
 * @param variables in column order
 * @param ownOrder whether that order is the user's, and not the standard one
 * @param columns also those that are gone, where they were mapped otherwise than by their name
 * @param lists the choices of each other kind, such as recodes, by their class; none is empty
 */
public record Choices(
    List<KnownVariable> variables,
    boolean ownOrder,
    List<KnownColumn> columns,
    Map<Class<?>, List<?>> lists) {
  public static final Choices NONE = new Choices(List.of(), false, List.of(), Map.of());

  /** Returns the choices of one kind. */
  @SuppressWarnings("unchecked") // Each list stands under the class of its elements.
  public <T> List<T> all(Class<T> kind) {
    return (List<T>) lists.getOrDefault(kind, List.of());
  }

  /** Returns these choices with all those of one kind replaced. */
  public <T> Choices with(Class<T> kind, List<T> replacements) {
    Map<Class<?>, List<?>> replaced = new HashMap<>(lists);
    replaced.put(kind, List.copyOf(replacements));
    replaced.values().removeIf(List::isEmpty);
    return new Choices(variables, ownOrder, columns, Map.copyOf(replaced));
  }

  /** Returns the derivations in the order in which they apply. */
  public List<Assignment> derivations() {
    return all(Assignment.class);
  }

  /**
   * A variable's name, and what the user has set for it.
   *
   * @param uniclass the class that the user set, if any
   * @param label the label that the user set, if any; empty for none
   */
  public record KnownVariable(String uniname, @Nullable String uniclass, @Nullable String label) {
    Optional<Uniclass> chosenClass() {
      return Optional.ofNullable(uniclass).map(text -> UniclassParser.parse(text).orElseThrow());
    }

    boolean isChoice() {
      return uniclass != null || label != null;
    }
  }

  /**
   * A part's column.
   *
   * @param uniname null where the column is left out of the register
   */
  public record KnownColumn(@Nullable Integer year, String name, @Nullable String uniname) {

    public Place place() {
      return Place.of(year, name);
    }

    public KnownColumn in(@Nullable String variable) {
      return new KnownColumn(year, name, variable);
    }

    boolean isByName() {
      return NameComparison.fold(name).equals(uniname);
    }
  }

  /** A column of a register-year, whatever the case of its name. */
  public record Place(@Nullable Integer year, String foldedName) {
    public static Place of(@Nullable Integer year, String name) {
      return new Place(year, NameComparison.fold(name));
    }

    /** A record's own hash would give V12 of one year and V22 of the year before the same value. */
    @Override
    public int hashCode() {
      return 1_000_003 * Objects.hashCode(year) + foldedName.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Place place
          && Objects.equals(year, place.year)
          && foldedName.equals(place.foldedName);
    }
  }

  /** Whether the user has chosen anything at all. */
  public boolean hasAny() {
    return ownOrder
        || !lists.isEmpty()
        || !columns.stream().allMatch(KnownColumn::isByName)
        || variables.stream().anyMatch(KnownVariable::isChoice);
  }
}

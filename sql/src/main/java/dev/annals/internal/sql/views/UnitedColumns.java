package dev.annals.internal.sql.views;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.PartColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * The columns that DuckDB's {@code union_by_name} makes of several parts. It widens a column to one
 * type for all files, so a part is added only if every cell can be had back as it was stored.
 */
final class UnitedColumns {
  /** Within each list, DuckDB widens a type to any later one. */
  private static final List<List<String>> WIDENINGS =
      List.of(
          List.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "DOUBLE", "VARCHAR"),
          List.of("FLOAT", "DOUBLE"),
          List.of("DATE", "VARCHAR"),
          List.of("BOOLEAN", "VARCHAR"));

  /** A column of one part, and its conversion unless the register does not show it. */
  private record Member(StoredType type, @Nullable ColumnConversion conversion, boolean isLong) {
    boolean survives(StoredType united) {
      if (type.equals(united)) {
        return true;
      }
      if (!widens(type, united)) {
        return false;
      }
      if (conversion == null) {
        return true;
      }
      boolean losesLargeNumbers =
          type.equals(StoredType.DOUBLE)
              || (type.equals(StoredType.BIGINT) && united.equals(StoredType.DOUBLE));
      return (conversion.hasSmallNumbers() || !losesLargeNumbers)
          && (!isLong || isConvertedBy(conversion, united));
    }
  }

  private final Map<String, PartColumn> united = new LinkedHashMap<>();
  private final Map<String, List<Member>> members = new HashMap<>();

  /**
   * Adds a part's columns, or returns false and adds none.
   *
   * @param isLong whether the part has too many rows for a cell to be widened and cast back
   */
  boolean add(List<PartColumn> columns, List<ColumnConversion> conversions, boolean isLong) {
    Map<String, ColumnConversion> byColumn = new HashMap<>();
    conversions.forEach(one -> byColumn.put(one.occurrence().column().name(), one));
    List<Member> added = new ArrayList<>();
    List<PartColumn> widened = new ArrayList<>();
    for (PartColumn column : columns) {
      Member member = new Member(column.type(), byColumn.get(column.name()), isLong);
      Optional<PartColumn> both = with(column.name(), member);
      if (both.isEmpty()) {
        return false;
      }
      added.add(member);
      widened.add(both.get());
    }
    for (int i = 0; i < added.size(); i++) {
      String key = key(widened.get(i).name());
      united.put(key, widened.get(i));
      members.computeIfAbsent(key, name -> new ArrayList<>()).add(added.get(i));
    }
    return true;
  }

  List<PartColumn> all() {
    return List.copyOf(united.values());
  }

  /** Returns the conversion as it reads its column from the united ones. */
  ColumnConversion reading(ColumnConversion conversion) {
    PartColumn own = conversion.occurrence().column();
    PartColumn column = requireNonNull(united.get(key(own.name())));
    if (!isWidened(column)) {
      return column.name().equals(own.name()) ? conversion : conversion.of(column.cell());
    }
    // DuckDB pushes a filter on a bare column into each file, in that file's type. There x > 1.5
    // becomes x > 2, and a join's Bloom filter fails. Through a coalesce it sees the widened cells.
    Field<?> widened = expr("coalesce({0}, null)", column.cell().value());
    return conversion.of(
        column.type().equals(own.type()) || isConvertedBy(conversion, column.type())
            ? new StoredCell(widened, column.type())
            : new StoredCell(own.type().cast(widened), own.type()));
  }

  /** Whether some part stores the united column in a narrower type. */
  private boolean isWidened(PartColumn column) {
    return requireNonNull(members.get(key(column.name()))).stream()
        .anyMatch(member -> !member.type().equals(column.type()));
  }

  /** Returns the name by which DuckDB matches columns, which ignores case only in ASCII. */
  static String key(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = letters[i] < 128 ? Character.toLowerCase(letters[i]) : letters[i];
    }
    return new String(letters);
  }

  private Optional<PartColumn> with(String name, Member member) {
    PartColumn before = united.get(key(name));
    if (before == null) {
      return Optional.of(new PartColumn(name, member.type(), null, false));
    }
    if (member.survives(before.type())) {
      return Optional.of(before);
    }
    return requireNonNull(members.get(key(name))).stream().allMatch(m -> m.survives(member.type()))
        ? Optional.of(new PartColumn(before.name(), member.type(), null, false))
        : Optional.empty();
  }

  private static boolean widens(StoredType type, StoredType wider) {
    return WIDENINGS.stream()
        .anyMatch(
            order ->
                order.contains(type.name())
                    && order.indexOf(type.name()) < order.indexOf(wider.name()));
  }

  /** Whether widening is the column's whole conversion. A double as text would gain ".0". */
  private static boolean isConvertedBy(ColumnConversion conversion, StoredType united) {
    return conversion.variable().uniclass() instanceof PlainClass plain
        && plain.type().equals(united)
        && conversion.occurrence().recoded() == null
        && conversion.invalidCells() == 0
        && !conversion.occurrence().column().type().equals(StoredType.DOUBLE);
  }
}

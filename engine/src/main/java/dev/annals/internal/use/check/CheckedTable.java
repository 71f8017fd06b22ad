package dev.annals.internal.use.check;

import static dev.annals.internal.sql.SqlFragments.column;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RowRule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jspecify.annotations.Nullable;

/** A table as the checks see it: columns, and rows that can be queried a year at a time. */
interface CheckedTable {
  /** The column of {@link Portion#rows} with the period, which is empty where there is none. */
  Field<Object> PERIOD = column("period");

  String name();

  /** Returns the class of each column, derived ones included. */
  Map<String, Uniclass> columns();

  /** Returns the columns whose years are compared. A derived one would only repeat findings. */
  List<String> compared();

  /** Returns the choices, which hold the declared checks and the accepted findings. */
  Choices choices();

  /** Says why a rule cannot be checked. If it can, its assignment's name is among the columns. */
  Optional<String> faultOf(RowRule rule);

  List<Portion> portions();

  /** Returns a column of {@link Portion#rows}, by its place among those asked for. */
  static Field<Object> asked(int index) {
    return column("c" + index);
  }

  default StoredType typeOf(String name) {
    Uniclass uniclass = requireNonNull(columns().get(name));
    return uniclass instanceof Uniclass.Factor ? StoredType.VARCHAR : uniclass.type();
  }

  /** The rows of one year, whose figures are kept together. */
  interface Portion {
    @Nullable Integer year();

    /** Names the file of its figures. It changes with the rows. */
    String id();

    /** Returns how many rows each period has. */
    Map<String, Long> periods();

    /** Returns its size, for showing progress. */
    long bytes();

    default boolean hasLongCells() {
      return false;
    }

    boolean has(String name);

    /** Returns a query with these columns, named as by {@link #asked}, and {@link #PERIOD}. */
    QueryPart rows(List<String> names);

    /** Returns the {@link CountedValues} of these columns of one type. */
    default Optional<QueryPart> counted(List<String> names) {
      return Optional.empty();
    }

    /** Returns a text that changes whenever the column's values here may have. */
    String definition(String name);

    default long rowCount() {
      return periods().values().stream().mapToLong(Long::longValue).sum();
    }
  }
}

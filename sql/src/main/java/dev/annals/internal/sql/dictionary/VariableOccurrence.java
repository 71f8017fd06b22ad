package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.Collections;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * A variable's column in one part.
 *
 * @param cell its cell after any recodes
 * @param recoded what the recodes do to it, or null if none applies
 */
public record VariableOccurrence(
    Part part, PartColumn column, StoredCell cell, @Nullable RecodedColumn recoded) {

  public VariableOccurrence(Part part, PartColumn column) {
    this(part, column, column.cell(), null);
  }

  VariableOccurrence with(RecodedColumn recodes) {
    return new VariableOccurrence(part, column, recodes.apply(column.cell()), recodes);
  }

  /** The class of the column as it is stored. */
  public Uniclass storedClass() {
    return column.type().uniclass();
  }

  public Choices.Place place() {
    return Choices.Place.of(part.year(), column.name());
  }

  /** Returns the set of just its part's year. */
  YearSet years() {
    return YearSet.of(Collections.singleton(part.year()));
  }

  /** The class that it was read as, or else that of its cell. */
  Uniclass uniclass() {
    return column.intent() == null ? cell.type().uniclass() : column.uniclass();
  }

  /** Returns the column with NULL for the cells that do not fit the class it was read as. */
  VariableOccurrence fitting() {
    return column.intent() == null
        ? this
        : new VariableOccurrence(
            part, column, new StoredCell(cell.as(uniclass()), uniclass().type()), recoded);
  }

  /** Asks how many cells the class does not take, unless the types alone say that it takes all. */
  Optional<DataQuestion> misfits(Uniclass uniclass) {
    return column.empty() || cell.alwaysFits(uniclass)
        ? Optional.empty()
        : Optional.of(count(cell.isInvalidAs(uniclass)));
  }

  DataQuestion count(Condition condition) {
    return ask(expr("count(case when {0} then 1 end)", condition));
  }

  DataQuestion ask(Field<?> aggregate) {
    return new DataQuestion(part.file(), part.id(), SqlFragments.render(aggregate));
  }
}

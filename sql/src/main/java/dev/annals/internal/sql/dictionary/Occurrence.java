package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.Sql.expr;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Cell;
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
 * @param recoded what those do, if there are any
 */
public record Occurrence(Part part, PartColumn column, Cell cell, @Nullable Recoded recoded) {

  public Occurrence(Part part, PartColumn column) {
    this(part, column, column.cell(), null);
  }

  Occurrence with(Recoded recodes) {
    return new Occurrence(part, column, recodes.apply(column.cell()), recodes);
  }

  /** The class of the column as it is stored. */
  public Uniclass storedClass() {
    return column.type().uniclass();
  }

  public Choices.Place place() {
    return Choices.Place.of(part.year(), column.name());
  }

  /** Its part's year. */
  Years years() {
    return Years.of(Collections.singleton(part.year()));
  }

  /** The class that it was read as, or else that of its cell. */
  Uniclass uniclass() {
    return column.intent() == null ? cell.type().uniclass() : column.uniclass();
  }

  /** With only those cells that fit the class that it was read as. */
  Occurrence fitting() {
    return column.intent() == null
        ? this
        : new Occurrence(part, column, new Cell(cell.as(uniclass()), uniclass().type()), recoded);
  }

  /** Asks how many cells the class does not take, unless the types alone say that it takes all. */
  Optional<Question> misfits(Uniclass uniclass) {
    return column.empty() || cell.alwaysFits(uniclass)
        ? Optional.empty()
        : Optional.of(count(cell.isInvalidAs(uniclass)));
  }

  Question count(Condition condition) {
    return ask(expr("count(case when {0} then 1 end)", condition));
  }

  Question ask(Field<?> aggregate) {
    return new Question(part.file(), part.id(), Sql.render(aggregate));
  }
}

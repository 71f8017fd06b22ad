package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.Sql.expr;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Field;

/**
 * A variable's column in one part.
 *
 * @param cell its cell after any recodes
 */
public record Occurrence(Part part, PartColumn column, Cell cell) {

  public Occurrence(Part part, PartColumn column) {
    this(part, column, column.cell());
  }

  /** The class of the column as it is stored. */
  public Uniclass storedClass() {
    return column.type().uniclass();
  }

  public Choices.Place place() {
    return Choices.Place.of(part.year(), column.name());
  }

  /** The class of its cell. */
  Uniclass uniclass() {
    return cell.type().uniclass();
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

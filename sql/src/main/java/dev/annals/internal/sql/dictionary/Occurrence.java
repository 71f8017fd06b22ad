package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.Sql.expr;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.Optional;
import org.jooq.Field;

/** A variable's column in one part. */
public record Occurrence(Part part, PartColumn column) {

  public Cell cell() {
    return column.cell();
  }

  /** The column's own class. */
  public Uniclass uniclass() {
    return column.type().uniclass();
  }

  /** Asks how many cells the class does not take, unless the types alone say that it takes all. */
  Optional<Question> misfits(Uniclass uniclass) {
    if (column.empty() || cell().alwaysFits(uniclass)) {
      return Optional.empty();
    }
    return Optional.of(ask(expr("count(case when {0} then 1 end)", cell().isInvalidAs(uniclass))));
  }

  Question ask(Field<?> aggregate) {
    return new Question(part.file(), part.id(), Sql.render(aggregate));
  }
}

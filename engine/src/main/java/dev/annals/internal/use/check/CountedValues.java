package dev.annals.internal.use.check;

import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Part;
import java.util.List;
import java.util.Optional;
import org.jooq.QueryPart;

/** Values that were counted before the check, which then need not read them again. */
@FunctionalInterface
public interface CountedValues {
  CountedValues NONE = (part, type, uninames) -> Optional.empty();

  /**
   * Returns a table for these columns of one type, if there is one: a column's place among them as
   * {@code i}, a value that is not NULL as {@code v}, and its count as {@code n}.
   */
  Optional<QueryPart> of(Part part, StoredType type, List<String> uninames);
}

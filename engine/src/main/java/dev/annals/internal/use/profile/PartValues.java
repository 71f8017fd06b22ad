package dev.annals.internal.use.profile;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import java.util.List;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The SQL for one variable's values in one part.
 *
 * @param view the register's view, where the value is read from that and not from the part's file
 */
record PartValues(Part part, @Nullable String view, Field<?> value) {
  /** A key that is equal for values that are read from the same {@link #rows}. */
  List<Object> table() {
    return List.of(part.id(), view != null);
  }

  QueryPart rows() {
    return view == null
        ? part.file().rows()
        : part.file()
            .ofSources(
                DSL.table(
                    "(from {0} where {1} is not distinct from {2})",
                    DSL.name("main", view),
                    SqlFragments.column(Part.YEAR),
                    DSL.inline(part.year())));
  }
}

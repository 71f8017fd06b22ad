package dev.annals.internal.use.export;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** The condition on a register's {@code year} for some years. */
public final class YearFilter {
  private YearFilter() {}

  public static Condition of(YearSet years) {
    if (years.equals(YearSet.ALL)) {
      return DSL.trueCondition();
    }
    List<Condition> any = new ArrayList<>();
    years.spans().forEach(span -> any.add(between(span.first(), span.last())));
    if (years.contains(null)) {
      any.add(SqlFragments.column(Part.YEAR).isNull());
    }
    return DSL.or(any);
  }

  public static Condition between(int first, int last) {
    return SqlFragments.column(Part.YEAR).between(DSL.inline(first), DSL.inline(last));
  }
}

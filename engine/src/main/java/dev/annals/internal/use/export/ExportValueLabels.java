package dev.annals.internal.use.export;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * What a column's codes mean.
 *
 * @param uniclass the class in which a label's code is compared with the column's values
 * @param missing the codes and ranges that a source declares missing. A register has none, since
 *     they are NULL there.
 */
record ExportValueLabels(List<ValueLabel> all, Uniclass uniclass, List<String> missing) {
  static final ExportValueLabels NONE =
      new ExportValueLabels(List.of(), PlainClass.CHARACTER, List.of());

  static ExportValueLabels of(List<ValueLabel> labels, Variable variable) {
    Uniclass own = variable.uniclass();
    // A label's code is plain text, whatever pattern or epoch the variable's cells are read with.
    return new ExportValueLabels(
        labels,
        own instanceof Uniclass.Code
            ? own
            : own instanceof Uniclass.Factor ? PlainClass.CHARACTER : own.type().uniclass(),
        List.of());
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  /** How the column would print each code. Those that it cannot have are left out. */
  Map<String, String> spellings(DuckDbSession session) {
    Map<String, String> spellings = new HashMap<>();
    if (all.isEmpty()) {
      return spellings;
    }
    Field<?> value = StoredCell.text(SqlFragments.column("code")).as(uniclass);
    List<@Nullable String> codes =
        session.<@Nullable String>list(
            DSL.sql(
                "select {0} from unnest({1}) as codes(code)",
                new StoredCell(value, uniclass.type()).as(PlainClass.CHARACTER),
                SqlFragments.list(all.stream().map(label -> DSL.inline(label.value())).toList())),
            row -> row.getString(1));
    for (int i = 0; i < all.size(); i++) {
      String code = codes.get(i);
      if (code != null) {
        spellings.put(all.get(i).value(), code);
      }
    }
    return spellings;
  }

  /** The label that a code has in its row's year, or else the code. */
  Field<?> inPlaceOf(Field<?> code, DuckDbSession session) {
    Map<YearSet, Map<String, String>> byYears = new LinkedHashMap<>();
    Map<String, String> spellings = spellings(session);
    for (ValueLabel label : all) {
      String spelled = spellings.get(label.value());
      if (spelled != null) {
        byYears
            .computeIfAbsent(label.years(), years -> new LinkedHashMap<>())
            .put(spelled, label.label());
      }
    }
    List<Field<?>> choices = new ArrayList<>();
    byYears.forEach(
        (years, labels) ->
            choices.add(SqlFragments.onlyIf(YearFilter.of(years), lookUp(code, labels))));
    choices.add(code);
    return SqlFragments.expr("coalesce({0})", DSL.list(choices));
  }

  /** A cast to an enum is a hash look-up, where a CASE would try thousands of diagnoses in turn. */
  private static Field<?> lookUp(Field<?> code, Map<String, String> labels) {
    return SqlFragments.expr(
        "list_extract({0}, enum_code(try_cast({1} as enum({2})))::bigint + 1)",
        SqlFragments.list(labels.values().stream().map(DSL::inline).toList()),
        code,
        DSL.list(labels.keySet().stream().map(DSL::inline).toList()));
  }
}

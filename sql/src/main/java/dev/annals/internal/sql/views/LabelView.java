package dev.annals.internal.sql.views;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ValueLabel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Field;
import org.jooq.Query;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The view of a table's labels for R and Python: {@code uniname}, {@code value} and {@code label}.
 * A row without a value holds the variable's own label. A code is spelled as its column prints it,
 * and one whose label changes has them all, each with its years.
 */
public final class LabelView {
  private static final String SCHEMA = "labels";

  private final List<QueryPart> variableRows = new ArrayList<>();
  private final Map<Uniclass, CodeRows> codeRows = new LinkedHashMap<>();

  /** The rows of a VALUES list. jOOQ would take seconds over 100,000 of them. */
  private static final class CodeRows {
    private final StringBuilder sql = new StringBuilder();
    private int count;

    void add(String name, ValueLabel code) {
      sql.append(count == 0 ? "(" : ", (").append(count++);
      addCell(name);
      addCell(code.value());
      addCell(code.label());
      addCell(code.years().phrase());
      sql.append(')');
    }

    private void addCell(String text) {
      sql.append(", '").append(text.replace('\0', ' ').replace("'", "''")).append('\'');
    }
  }

  public void add(String name, Uniclass uniclass, @Nullable String label, List<ValueLabel> codes) {
    if (label != null) {
      variableRows.add(DSL.sql("({0}, null, {1})", inline(name), text(label)));
    }
    if (!codes.isEmpty()) {
      CodeRows rows = codeRows.computeIfAbsent(ofCodes(uniclass), key -> new CodeRows());
      codes.forEach(code -> rows.add(name, code));
    }
  }

  public List<Query> create(String table) {
    List<QueryPart> selects = new ArrayList<>();
    selects.add(DSL.sql("select '' as uniname, '' as \"value\", '' as \"label\" where false"));
    if (!variableRows.isEmpty()) {
      selects.add(DSL.sql("from (values {0})", DSL.list(variableRows)));
    }
    codeRows.forEach((uniclass, rows) -> selects.add(codes(uniclass, rows)));
    return List.of(
        DSL.query("create schema if not exists {0}", DSL.name(SCHEMA)),
        DSL.query(
            "create view {0} as {1}", DSL.name(SCHEMA, table), SqlFragments.unionAll(selects)));
  }

  private static QueryPart codes(Uniclass uniclass, CodeRows rows) {
    Field<?> value = StoredCell.text(SqlFragments.column("code")).as(uniclass);
    return DSL.sql(
        "select uniname, {0} as spelled, case when count(distinct meaning) > 1 then"
            + " string_agg(meaning || span, '; ' order by place) else min(meaning) end from (values"
            + " {1}) codes(place, uniname, code, meaning, span) where spelled is not null group by"
            + " uniname, spelled",
        new StoredCell(value, uniclass.type()).as(PlainClass.CHARACTER),
        DSL.raw(rows.sql.toString()));
  }

  /** A label's code is plain text, whatever pattern or epoch the variable's cells are read with. */
  private static Uniclass ofCodes(Uniclass own) {
    if (own instanceof Uniclass.Code) {
      return own;
    }
    return own instanceof Uniclass.Factor ? PlainClass.CHARACTER : own.type().uniclass();
  }

  /** NUL would end a statement, and R's strings cannot hold it. */
  private static Field<String> text(String text) {
    return inline(text.replace('\0', ' '));
  }
}

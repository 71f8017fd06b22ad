package dev.annals.internal.use.export;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.views.InvalidRows;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Some years of a register as a dataset, with the labels that those years have. */
final class RegisterRows {
  private final DuckDbSession session;
  private final RegisterDictionary dictionary;
  private final Condition years;
  private final Map<String, List<ValueLabel>> labels;

  RegisterRows(DuckDbSession session, RegisterDictionary dictionary, Condition years) {
    this.session = session;
    this.dictionary = dictionary;
    this.years = years;

    List<ValueLabel> all = dictionary.labels();
    List<@Nullable Integer> present = all.isEmpty() ? List.of() : view().years();
    this.labels =
        all.stream()
            .filter(
                label ->
                    !label.label().isEmpty() && present.stream().anyMatch(label.years()::contains))
            .collect(Collectors.groupingBy(ValueLabel::uniname));
  }

  /** With {@code labelled}, value labels take the place of codes. */
  ExportDataset all(List<String> names, boolean labelled) {
    return view().with(columns(view(), names, labelled));
  }

  /**
   * The rows with an invalid cell in these columns. Each begins with where it came from and which
   * cells are at fault. A column that has any is text, in which they stand as they were written.
   */
  ExportDataset invalid(List<String> names, boolean labelled) {
    InvalidRows offending = new InvalidRows(dictionary, names);
    ExportDataset rows =
        new ExportDataset(
            session,
            List.of(),
            DSL.sql("({0}) as {1}", offending.select(), DSL.name(dictionary.register())),
            years);

    List<String> shown = new ArrayList<>(offending.place());
    names.stream().filter(name -> offending.has(name) && !shown.contains(name)).forEach(shown::add);
    return rows.with(
        columns(rows, shown, labelled).stream()
            .map(
                column ->
                    offending
                        .asWritten(column.name())
                        .map(
                            written ->
                                column.asText(
                                    SqlFragments.expr(
                                        "coalesce({0}, {1})", written, column.text())))
                        .orElse(column))
            .toList());
  }

  private ExportDataset view() {
    return new ExportDataset(session, List.of(), DSL.name(dictionary.register()), years);
  }

  private List<ExportColumn> columns(ExportDataset rows, List<String> names, boolean labelled) {
    Iterator<String> types =
        session
            .list(
                DSL.sql(
                    "describe {0}", rows.select(names.stream().map(SqlFragments::column).toList())),
                row -> row.getString("column_type"))
            .iterator();
    Map<String, Variable> variables =
        dictionary.variables().stream()
            .collect(Collectors.toMap(Variable::uniname, variable -> variable));

    List<ExportColumn> columns = new ArrayList<>();
    for (String name : names) {
      Variable variable = variables.get(name);
      ExportColumn column =
          new ExportColumn(
              name,
              SqlFragments.column(name),
              new StoredType(types.next()),
              variable == null ? null : variable.label(),
              variable == null
                  ? ExportValueLabels.NONE
                  : ExportValueLabels.of(labels.getOrDefault(name, List.of()), variable));
      columns.add(
          labelled && !column.labels().isEmpty()
              ? column.asText(column.labels().inPlaceOf(column.text(), session))
              : column);
    }
    return columns;
  }
}

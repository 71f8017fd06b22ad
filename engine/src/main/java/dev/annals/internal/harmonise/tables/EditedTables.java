package dev.annals.internal.harmonise.tables;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.SourceRules;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.ValueRule;
import dev.annals.internal.sql.dictionary.VariableOrder;
import dev.annals.internal.sql.dictionary.YearSet;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A register's choices as the dictionary tables have them, which users may have edited in SQL. */
final class EditedTables {
  private record Row(Choices.KnownVariable variable, @Nullable String builtAs, double coverage) {}

  private final DuckDbSession session;
  private final String register;
  private final BuildSnapshot built;
  private final MistakeList mistakes = new MistakeList();

  /** What each uniname, as it is or as it was built, is called now. */
  private final Map<String, String> names = new HashMap<>();

  EditedTables(DuckDbSession session, String register, BuildSnapshot built) {
    this.session = session;
    this.register = register;
    this.built = built;
  }

  Choices choices() {
    List<Row> rows =
        select(
            "uniname, uniclass, proposed, chosen, label, source_label, built_as, coverage",
            "variables",
            "\"position\", rowid",
            this::variable);
    List<Choices.KnownColumn> columns = columns();
    rows.stream()
        .filter(row -> row.builtAs() != null)
        .forEach(row -> names.put(fold(requireNonNull(row.builtAs())), row.variable().uniname()));
    rows.forEach(
        row -> names.putIfAbsent(fold(row.variable().uniname()), row.variable().uniname()));
    columns.stream()
        .map(Choices.KnownColumn::uniname)
        .filter(Objects::nonNull)
        .forEach(uniname -> names.putIfAbsent(fold(uniname), uniname));
    List<Recode> recodes =
        present(select("uniname, years, \"from\", \"to\"", "recodes", "rowid", this::recode));
    List<ValueLabel> labels =
        present(select("uniname, years, \"value\", label", "labels", "rowid", this::label));
    List<Assignment> derivations =
        select("name, expression", "derivations", "\"position\", rowid", this::derivation);
    mistakes.throwIfAny("the dictionary tables of " + register, "Correct them with SQL");
    boolean standard =
        VariableOrder.isStandard(
            rows,
            Row::coverage,
            row -> requireNonNullElse(row.builtAs(), row.variable().uniname()));
    // Two variables that were given one name are merged, with the choices of the one that had it.
    Map<String, Choices.KnownVariable> variables = new LinkedHashMap<>();
    rows.forEach(
        row ->
            variables.merge(
                fold(row.variable().uniname()),
                row.variable(),
                (first, next) -> next.uniname().equals(row.builtAs()) ? next : first));
    built.choices().variables().stream()
        .filter(absent -> !built.classes().containsKey(absent.uniname()))
        .forEach(absent -> variables.putIfAbsent(fold(absent.uniname()), absent));
    return new Choices(
        List.copyOf(variables.values()),
        !standard,
        columns,
        own(recodes, built.sourceRecodes(), built.choices().recodes()),
        own(labels, built.sourceLabels(), built.choices().labels()),
        derivations);
  }

  private Assignment derivation(ResultSet row) throws SQLException {
    String name = requireNonNullElse(row.getString(1), "");
    mistakes.required("dictionary.derivations", "name", name.strip());
    return new Assignment(name, text(row, 2));
  }

  /** The rows that are not the sources' own, and a void rule for each of those that was deleted. */
  private <T extends ValueRule<T>> List<T> own(List<T> rows, List<T> given, List<T> before) {
    List<T> own =
        new SourceRules<T>(
                given.stream()
                    .<T>map(
                        rule ->
                            rule.of(
                                names.getOrDefault(fold(rule.uniname()), rule.uniname()),
                                rule.years())))
            .ownOf(rows);
    return Set.copyOf(own).equals(Set.copyOf(before)) ? before : own;
  }

  private Row variable(ResultSet row) throws SQLException {
    String uniname = requireNonNullElse(row.getString(1), "");
    if (uniname.isBlank()) {
      mistakes.add("dictionary.variables", "the variable " + row.getString(7) + " has no uniname");
    }
    String written = requireNonNullElse(row.getString(2), "").strip();
    boolean chosen = !written.isEmpty() && (row.getBoolean(4) || !written.equals(row.getString(3)));
    String label =
        Objects.equals(row.getString(5), row.getString(6))
            ? null
            : requireNonNullElse(row.getString(5), "");
    return new Row(
        new Choices.KnownVariable(
            uniname,
            chosen ? mistakes.uniclass("dictionary.variables, " + uniname, written) : null,
            label),
        row.getString(7),
        row.getDouble(8));
  }

  /** A column follows its variable, renamed or deleted, unless it was itself given another. */
  private List<Choices.KnownColumn> columns() {
    return session.list(
        DSL.sql(
            """
            select c."year", c.name,
              case when c.uniname is distinct from c.built_as then nullif(trim(c.uniname), '')
                   when c.class is null then coalesce(v.uniname, c.uniname) else v.uniname end
            from dictionary.columns c left join dictionary.variables v on v.register = c.register and v.built_as = c.built_as
            where c.register = {0} and c.name is not null order by c.rowid
            """,
            inline(register)),
        row ->
            new Choices.KnownColumn(
                (Integer) row.getObject(1), row.getString(2), row.getString(3)));
  }

  private Optional<Recode> recode(ResultSet row) throws SQLException {
    String place = "dictionary.recodes";
    YearSet years = mistakes.years(place, text(row, 2));
    String from = mistakes.required(place, "from", text(row, 3));
    String to = text(row, 4);
    return uniname(place, text(row, 1), built.choices().recodes())
        .map(uniname -> new Recode(uniname, years, from, to.isEmpty() ? null : to));
  }

  private Optional<ValueLabel> label(ResultSet row) throws SQLException {
    String place = "dictionary.labels";
    YearSet years = mistakes.years(place, text(row, 2));
    String value = mistakes.required(place, "value", text(row, 3));
    String label = text(row, 4);
    return uniname(place, text(row, 1), built.choices().labels())
        .map(uniname -> new ValueLabel(uniname, years, value, label));
  }

  /** A row may outlast its variable, whose years may come back. A new one must name a variable. */
  private Optional<String> uniname(
      String place, String written, List<? extends ValueRule<?>> earlier) {
    String uniname = names.get(fold(written));
    if (uniname != null
        || built.classes().containsKey(written)
        || earlier.stream().anyMatch(rule -> rule.uniname().equals(written))) {
      return Optional.of(requireNonNullElse(uniname, written));
    }
    mistakes.add(
        place,
        "there is no variable '"
            + written
            + "'."
            + NameComparison.nearest(written, names.values()));
    return Optional.empty();
  }

  private <T> List<T> select(
      String columns, String table, String order, DuckDbSession.RowReader<T> reader) {
    return session.list(
        DSL.sql(
            "select " + columns + " from {0} where register = {1} order by " + order,
            DSL.name(DictionarySchema.NAME, table),
            inline(register)),
        reader);
  }

  private static <T> List<T> present(List<Optional<T>> rows) {
    return rows.stream().flatMap(Optional::stream).toList();
  }

  private static String text(ResultSet row, int column) throws SQLException {
    return requireNonNullElse(row.getString(column), "").strip();
  }
}

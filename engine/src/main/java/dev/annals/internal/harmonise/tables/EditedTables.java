package dev.annals.internal.harmonise.tables;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.kinds.ChoiceRow;
import dev.annals.internal.harmonise.kinds.VariableMoves;
import dev.annals.internal.harmonise.kinds.VariableMoves.Target;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.VariableOrder;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A register's choices as the dictionary tables have them, which users may have edited in SQL. */
final class EditedTables {
  private record Row(Choices.KnownVariable variable, @Nullable String builtAs, double coverage) {}

  private final DuckDbSession session;
  private final DictionarySchema schema;
  private final String register;
  private final BuildSnapshot built;
  private final Map<String, Set<@Nullable String>> registersWithChoices;
  private final MistakeList mistakes = new MistakeList();

  /** What each uniname, as it is or as it was built, is called now. */
  private final Map<String, String> names = new HashMap<>();

  EditedTables(
      DuckDbSession session, DictionarySchema schema, String register, BuildSnapshot built) {
    this.schema = schema;
    this.session = session;
    this.register = register;
    this.built = built;
    this.registersWithChoices = schema.registersWithChoices();
  }

  Choices choices() {
    List<Row> rows =
        session.list(
            DSL.sql(
                "select uniname, uniclass, proposed, chosen, label, source_label, built_as,"
                    + " coverage from dictionary.variables where register = {0} order by"
                    + " \"position\", rowid",
                inline(register)),
            this::variable);
    List<Choices.KnownColumn> columns = columns();
    rows.stream()
        .filter(row -> row.builtAs() != null)
        .forEach(row -> names.put(fold(requireNonNull(row.builtAs())), row.variable().uniname()));
    Stream.concat(
            rows.stream().map(row -> row.variable().uniname()),
            columns.stream().map(Choices.KnownColumn::uniname).filter(Objects::nonNull))
        .forEach(uniname -> names.putIfAbsent(fold(uniname), uniname));
    boolean standard =
        VariableOrder.isStandard(
            rows,
            Row::coverage,
            row -> requireNonNullElse(row.builtAs(), row.variable().uniname()));

    Choices choices =
        ChoiceKinds.collect(new Choices(variables(rows), !standard, columns, Map.of()), this::read);
    mistakes.throwIfAny("the dictionary tables of " + register, "Correct them with SQL");
    return choices;
  }

  /** Two variables that were given one name are merged, with the choices of the one that had it. */
  private List<Choices.KnownVariable> variables(List<Row> rows) {
    Map<String, Choices.KnownVariable> variables = new LinkedHashMap<>();
    for (Row row : rows) {
      variables.merge(
          fold(row.variable().uniname()),
          row.variable(),
          (first, next) -> next.uniname().equals(row.builtAs()) ? next : first);
    }
    built.choices().variables().stream()
        .filter(absent -> !built.classes().containsKey(absent.uniname()))
        .forEach(absent -> variables.putIfAbsent(fold(absent.uniname()), absent));
    return List.copyOf(variables.values());
  }

  /** Returns the user's choices of one kind. A database from before the kind has no table of it. */
  private <T> List<T> read(ChoiceKind<T> kind) {
    String table = DictionarySchema.NAME + "." + kind.table();
    List<T> before = built.choices().all(kind.type());
    List<T> given = built.fromSources().all(kind.type());
    if (!schema.has(kind.table())) {
      if (!before.isEmpty() || !given.isEmpty()) {
        mistakes.add(table, "it was dropped. Delete the database, and annals build restores it");
      }
      return List.of();
    }
    List<T> rows =
        !registersWithChoices.getOrDefault(kind.table(), Set.of()).contains(register)
            ? List.of()
            : session.list(
                DSL.sql(
                    "select * from {0} where register = {1} order by "
                        + (kind.isOrdered() ? "\"position\", rowid" : "rowid"),
                    DSL.name(DictionarySchema.NAME, kind.table()),
                    inline(register)),
                row -> kind.read(cells(row, kind, table)));
    // A row may outlast its variable, whose years may come back. A new row must name a variable.
    Set<String> outlasting = new HashSet<>(built.classes().keySet());
    VariableMoves earlier =
        uniname -> {
          outlasting.add(uniname);
          return Target.whole(uniname);
        };
    earlier.follow(kind, before);
    VariableMoves renames = uniname -> Target.whole(names.getOrDefault(fold(uniname), uniname));
    VariableMoves written = uniname -> variableNamed(uniname, table, outlasting);
    List<T> named = written.follow(kind, rows);
    List<T> own = kind.ownOf(named, renames.follow(kind, given));
    boolean untouched =
        new HashSet<>(own).equals(new HashSet<>(before))
            || new HashSet<>(named).equals(new HashSet<>(kind.rowsOf(before, given)));
    return !kind.isOrdered() && untouched ? before : own;
  }

  /** Strips the blanks around every cell but the first, since a name may really have them. */
  private ChoiceRow cells(ResultSet row, ChoiceKind<?> kind, String table) throws SQLException {
    Map<String, String> cells = new HashMap<>();
    ResultSetMetaData columns = row.getMetaData();
    String first = kind.columns().get(0).name();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String cell = requireNonNullElse(row.getString(i), "");
      cells.put(
          columns.getColumnLabel(i), columns.getColumnLabel(i).equals(first) ? cell : cell.strip());
    }
    return new ChoiceRow(column -> cells.getOrDefault(column, ""), column -> table, mistakes);
  }

  private Optional<Target> variableNamed(String written, String table, Set<String> outlasting) {
    String uniname = names.getOrDefault(fold(written), names.get(fold(written.strip())));
    if (uniname != null || outlasting.contains(written)) {
      return Target.whole(requireNonNullElse(uniname, written));
    }
    mistakes.unknownVariable(table, written, names.values());
    return Optional.empty();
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
}

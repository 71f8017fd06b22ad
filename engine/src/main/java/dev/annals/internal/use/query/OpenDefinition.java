package dev.annals.internal.use.query;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.sql.defined.DefinedTable;
import dev.annals.internal.sql.defined.TableColumn;
import dev.annals.internal.sql.derive.CheckedProgram;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.RegisterLookups;
import dev.annals.internal.sql.dictionary.SourceRules;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.views.RegisterViews;
import dev.annals.internal.use.export.DefinedOrigin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/**
 * A defined table with all that it is made from, as the store had them when it was opened.
 *
 * @param select the table's SELECT as the user wrote it
 * @param below the defined tables that it needs, each after those that it uses
 */
record OpenDefinition(
    DefinedTable table,
    String select,
    List<DefinedTable> below,
    Map<String, RegisterDictionary> registers) {

  /** Reads a table that the catalog defines. Refuses if it does not work. */
  static OpenDefinition of(StoreCatalog catalog, String name) {
    DefinedTable table = catalog.defined().require(name);
    List<DefinedTable> below = new ArrayList<>();
    Map<String, RegisterDictionary> registers = new LinkedHashMap<>();
    for (String needed : catalog.needs(name)) {
      if (catalog.registers().contains(needed)) {
        registers.put(needed, catalog.dictionary(needed));
      } else if (!needed.equals(name)) {
        below.add(catalog.defined().require(needed));
      }
    }
    String select =
        catalog.definitions().stream()
            .filter(one -> one.name().equals(name))
            .findFirst()
            .orElseThrow()
            .sql();
    return new OpenDefinition(table, select, below, registers);
  }

  OpenDefinition with(DefinedTable derived) {
    return new OpenDefinition(derived, select, below, registers);
  }

  /** Makes its view, and those of the others that the session lacks. It has no invalid cells. */
  void createViews(DuckDbSession session) {
    DatabaseViews views = new DatabaseViews(session);
    registers.values().stream().filter(one -> !views.exists(one.register())).forEach(views::create);
    Stream.concat(below.stream(), Stream.of(table))
        .filter(one -> !views.exists(one.name()))
        .forEach(one -> one.createView().forEach(session::execute));
    session.execute(
        "create or replace view {0} as select null::integer as \"year\", null::varchar as"
            + " source_file, null::bigint as \"row\", null::varchar as uniname, null::varchar as"
            + " \"value\", null::varchar as uniclass limit 0",
        DSL.name(RegisterViews.INVALID, table.name()));
  }

  /**
   * Describes the table to a reader of its view. The parts and the variables' columns are those of
   * its registers, so no view can be made from this dictionary.
   */
  RegisterDictionary dictionary() {
    return new RegisterDictionary(
        table.name(),
        registers.values().stream().flatMap(register -> register.parts().stream()).toList(),
        table.columns().stream().filter(TableColumn::isVariable).map(this::variable).toList(),
        List.of(),
        table.labelChoices(),
        new SourceRules<Recode>(Stream.empty()),
        new SourceRules<ValueLabel>(Stream.empty()),
        new RegisterLookups(List.of(), Map.of(), List.of(), List.of()),
        CheckedProgram.NONE);
  }

  DefinedOrigin origin() {
    Map<String, String> byPart = new HashMap<>();
    registers.forEach((name, one) -> one.parts().forEach(part -> byPart.put(part.id(), name)));
    Map<String, DefinedOrigin.PassedColumn> columns = new HashMap<>();
    table.columns().stream()
        .filter(TableColumn::isVariable)
        .forEach(column -> columns.put(column.name(), passed(column)));
    return new DefinedOrigin(select, byPart, columns);
  }

  private DefinedOrigin.PassedColumn passed(TableColumn column) {
    String derivations =
        column.sources().stream()
            .flatMap(source -> register(source).asShown().variable(source.uniname()).stream())
            .map(Variable::definition)
            .filter(Objects::nonNull)
            .collect(joining("; "));
    return new DefinedOrigin.PassedColumn(
        sourceNames(column),
        column.sources().isEmpty() ? "computed in " + table.name() : derivations,
        column.isOfItsYear());
  }

  private static String sourceNames(TableColumn column) {
    return column.sources().stream()
        .map(source -> source.register() + "." + source.uniname())
        .collect(joining(", "));
  }

  /** Warns that some of these columns pass on variables with invalid cells, if any do. */
  Optional<UserNotice> invalidCellsIn(List<String> columns) {
    List<String> counts = new ArrayList<>();
    for (TableColumn.SourceVariable source :
        table.columns().stream()
            .filter(column -> columns.contains(column.name()))
            .flatMap(column -> column.sources().stream())
            .distinct()
            .toList()) {
      long cells =
          register(source).conversions().stream()
              .filter(conversion -> conversion.variable().uniname().equals(source.uniname()))
              .mapToLong(ColumnConversion::invalidCells)
              .sum();
      if (cells > 0) {
        counts.add(Phrases.number(cells) + " in " + source.register() + "." + source.uniname());
      }
    }
    return counts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            warning(
                    "invalid-cells",
                    "its registers have invalid cells, which are missing in any of its rows that"
                        + " come from them: ",
                    Phrases.some(counts))
                .about(table.name()));
  }

  private Variable variable(TableColumn column) {
    List<Variable> sources =
        column.sources().stream()
            .flatMap(source -> register(source).variable(source.uniname()).stream())
            .toList();
    String passed = sourceNames(column);
    return new Variable(
        new Choices.KnownVariable(column.name(), null, requireNonNullElse(column.label(), "")),
        column.uniclass(),
        column.uniclass(),
        100,
        sources.stream().flatMap(source -> source.occurrences().stream()).toList(),
        passed.isEmpty() ? "computed in " + table.name() : passed);
  }

  private RegisterDictionary register(TableColumn.SourceVariable source) {
    return requireNonNull(registers.get(source.register()));
  }
}

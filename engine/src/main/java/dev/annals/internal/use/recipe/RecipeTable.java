package dev.annals.internal.use.recipe;

import static dev.annals.internal.base.message.MarkedText.value;
import static java.util.Comparator.comparing;

import dev.annals.internal.base.duckdb.DuckDbSandbox;
import dev.annals.internal.base.io.RegisterNames;
import dev.annals.internal.harmonise.defined.ResolvedTables;
import dev.annals.internal.sql.defined.TableDefinition;
import dev.annals.internal.sql.derive.ParsedSelect;
import dev.annals.internal.sql.derive.RefusedExpression;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A defined table in a recipe. It is idle if it did not work in the store that it came from. */
record RecipeTable(TableDefinition definition, String place, boolean idle) {
  static final String TABLES = "tables";

  /** Reads the tables, and checks that each is one harmless SELECT. */
  static List<RecipeTable> read(TomlValue tables) {
    Map<String, RecipeTable> read = new LinkedHashMap<>();
    for (TomlValue table : tables.members()) {
      TomlValue sql = table.allowing(List.of("sql", IdleChoices.KEY)).get("sql");
      String name = table.key().toLowerCase(Locale.ROOT);
      RecipeTable one =
          new RecipeTable(
              new TableDefinition(name, sql.requiredText()),
              sql.place(),
              table.get(IdleChoices.KEY).isTrue());
      if (read.put(name, one) != null || !RegisterNames.isValid(name)) {
        table.mistake("a table needs a name of its own, which a register could have");
      }
      if (!one.idle() && sql.exists()) {
        one.checkSyntax(sql);
      }
    }
    return List.copyOf(read.values());
  }

  static void write(ResolvedTables tables, TomlText toml) {
    for (TableDefinition table :
        tables.definitions().stream().sorted(comparing(TableDefinition::name)).toList()) {
      toml.table(TABLES, table.name());
      toml.put("sql", table.sql());
      if (tables.faults().containsKey(table.name())) {
        toml.put(IdleChoices.KEY, true);
      }
    }
  }

  private void checkSyntax(TomlValue sql) {
    try (DuckDbSandbox sandbox = new DuckDbSandbox()) {
      ParsedSelect.of(definition.sql(), sandbox);
    } catch (RefusedExpression e) {
      sql.mistake(definition.name(), " cannot be defined: ", value(e.why()));
    }
  }
}

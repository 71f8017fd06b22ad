package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.DefinitionEditor;
import dev.annals.SqlDialect;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "sql",
    description = "Print the statements that define a register over its Parquet files.",
    footer = {
      "",
      "Example:",
      "  annals sql store bef --dialect spark --root hdfs:///data/store > bef.sql"
    })
final class SqlCommand extends RegisterSubcommand {
  @Option(
      names = "--dialect",
      paramLabel = "DIALECT",
      description = "duckdb (the default) or spark.")
  SqlDialect dialect = SqlDialect.DUCKDB;

  @Option(
      names = "--root",
      paramLabel = "URI",
      description = "Where that engine finds the store's folder.")
  @Nullable String root;

  @Override
  public Integer call() {
    DefinitionEditor definitions = Annals.definitions(store);
    boolean isDefined = definitions.list().keySet().stream().anyMatch(register::equalsIgnoreCase);
    out()
        .print(
            isDefined
                ? definitions.sql(register, dialect, root)
                : Annals.dictionary(store, register).sql(dialect, root));
    return 0;
  }
}

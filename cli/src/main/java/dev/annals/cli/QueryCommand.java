package dev.annals.cli;

import dev.annals.QueryResult;
import dev.annals.Store;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "query",
    description = "Run SQL on a store, read-only.",
    footer = {
      "",
      "Example:",
      "  annals query store \"SELECT year, count(*) FROM bef GROUP BY year\" --format csv"
    })
final class QueryCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "STORE", description = "The store's folder.")
  Path store;

  @Parameters(index = "1", paramLabel = "SQL", description = "A query in DuckDB's SQL.")
  String sql;

  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    try (Store opened = openStore(store);
        QueryResult result = opened.query(sql)) {
      tables.print(out(), result.columns(), result::next);
    }
    return 0;
  }
}

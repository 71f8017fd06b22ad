package dev.annals.internal.base.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private final MemoryBudget budget = new MemoryBudget(1_000_000_000);

  @Test
  void theLimitIsHigherOnlyWhileRowsAreCopied() {
    assumeTrue(budget.threads() > 1);
    try (DuckDbSession database = DuckDbOpener.inMemory(null)) {
      budget.limit(database, 2);

      Runnable lower = budget.raiseForCopying(database);
      assertThat(limit(database)).isEqualTo("953.6 MiB");
      lower.run();
      assertThat(limit(database)).isEqualTo("445.0 MiB");
    }
  }

  @Test
  void aLimitThatTheUserSetIsLeftAlone() {
    try (DuckDbSession database = DuckDbOpener.inMemory(null)) {
      database.execute("set memory_limit = '300MiB'");

      Runnable lower = budget.raiseForCopying(database);
      assertThat(limit(database)).isEqualTo("300.0 MiB");
      lower.run();
      assertThat(limit(database)).isEqualTo("300.0 MiB");
    }
  }

  private static String limit(DuckDbSession database) {
    return database
        .list(DSL.sql("select current_setting('memory_limit')"), row -> row.getString(1))
        .get(0);
  }
}

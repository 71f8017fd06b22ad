package dev.annals.internal.base.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.jooq.impl.DSL.inline;

import java.nio.file.Path;
import org.jooq.QueryPart;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseExceptionTest {
  @Test
  void aCellInDuckDbsMessageIsAValue() {
    DatabaseException failure = failureOf("select 'secret'::integer");
    assertThat(failure).hasMessageContaining("secret");
    assertThat(failure.notice().textWithoutValues()).isEqualTo("Conversion Error: […]");
    assertThat(failure.isLack()).isFalse();
  }

  @Test
  void aLongPathIsNamedAsTheCauseOnWindows(@TempDir Path folder) {
    String file = folder.resolve("folder/".repeat(40) + "a.parquet").toString();
    String message = failureOf("copy (select 1) to {0}", inline(file)).getCause().getMessage();
    assertThat(DatabaseException.noticeOf(message, true).text())
        .contains(file, "Use a folder with a shorter path");
    assertThat(DatabaseException.noticeOf(message, false).kind()).isEqualTo("database-error");
  }

  private static DatabaseException failureOf(String statement, QueryPart... parts) {
    try (DuckDbSession session = DuckDbOpener.inMemory(null)) {
      return catchThrowableOfType(DatabaseException.class, () -> session.execute(statement, parts));
    }
  }
}

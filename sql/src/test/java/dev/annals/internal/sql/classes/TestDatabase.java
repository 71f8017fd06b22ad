package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.sql.SqlFragments;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** A real DuckDB in memory, in a time zone that must never show. */
final class TestDatabase implements AutoCloseable {
  private final Connection connection;

  TestDatabase() throws SQLException {
    connection = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = connection.createStatement()) {
      statement.execute("set TimeZone = 'America/Bogota'");
    }
  }

  /** The text of an expression over each cell, which is given as text and cast to the type. */
  List<String> map(List<String> cells, String type, Function<StoredCell, Field<?>> expression)
      throws SQLException {
    StoredType stored = new StoredType(type);
    Field<?> result =
        StoredType.VARCHAR.cast(
            expression.apply(new StoredCell(SqlFragments.column("cell"), stored)));
    Field<?> input =
        stored.cast(
            expr("unnest({0})", SqlFragments.list(cells.stream().map(DSL::inline).toList())));
    try (PreparedStatement statement =
            connection.prepareStatement(
                SqlFragments.render(
                    DSL.sql("select {0} from (select {1} as cell)", result, input)));
        ResultSet rows = statement.executeQuery()) {
      List<String> texts = new ArrayList<>();
      while (rows.next()) {
        texts.add(rows.getString(1));
      }
      return texts;
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}

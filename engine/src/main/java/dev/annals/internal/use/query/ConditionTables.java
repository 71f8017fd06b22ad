package dev.annals.internal.use.query;

import dev.annals.internal.base.duckdb.DuckDbSandbox;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.derive.RefusedExpression;
import dev.annals.internal.sql.derive.SyntaxNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jooq.Condition;

/**
 * What a condition reads beside its own row.
 *
 * @param names the tables that its subqueries name
 */
record ConditionTables(Condition condition, boolean hasSubquery, Set<String> names) {

  static ConditionTables of(Condition condition) {
    Deque<SyntaxNode> unseen = new ArrayDeque<>();
    try (DuckDbSandbox sandbox = new DuckDbSandbox()) {
      String query = "select 1 where " + SqlFragments.render(condition);
      unseen.add(SyntaxNode.read(sandbox.serialize(List.of(query)).get(0)));
    } catch (RefusedExpression unreadable) {
      // The query itself says what is wrong, or runs if it was only too deep for the sandbox.
      return new ConditionTables(condition, true, Set.of());
    }

    boolean hasSubquery = false;
    Set<String> names = new TreeSet<>();
    while (!unseen.isEmpty()) {
      SyntaxNode node = unseen.pop();
      hasSubquery |= node.text("class").equals("SUBQUERY");
      if (node.text("type").equals("BASE_TABLE")) {
        names.add(node.text("table_name"));
      }
      node.below().forEach(unseen::add);
    }
    return new ConditionTables(condition, hasSubquery, names);
  }
}

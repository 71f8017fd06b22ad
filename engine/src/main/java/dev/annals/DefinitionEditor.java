package dev.annals;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The defined tables of a store: each is one SELECT over its registers and other defined tables,
 * kept as a view. Each call looks at the store afresh. A change that is refused is an {@link
 * AnnalsException}, and changes nothing. Not for clients to implement.
 */
public interface DefinitionEditor {
  /** The SELECT of each table by its name, each after the tables that it uses. */
  Map<String, String> list();

  /** Defines a table, or defines it anew. Its name is kept in lower case. */
  Summary define(String name, String select);

  /** Takes a definition back, unless another uses it. */
  Summary remove(String name);

  /** Makes these the store's only definitions. They may come in any order. */
  Summary replaceAll(Map<String, String> selectsByName);

  /**
   * The statements that make a table's view and all those that it needs.
   *
   * @param root where the engine finds the store's folder, or null for where it is now
   */
  String sql(String name, SqlDialect dialect, @Nullable String root);

  /** An editor whose changes are checked and listed, but not made. */
  DefinitionEditor dryRun();
}

package dev.annals.internal.sql.defined;

/**
 * A defined table as the user gave it. A store keeps it as JSON, so the components' names are part
 * of the store's format.
 *
 * @param name in lower case
 * @param sql one SELECT, with its comments
 */
public record TableDefinition(String name, String sql) {}

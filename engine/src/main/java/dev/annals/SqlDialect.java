package dev.annals;

/** An engine for which a register's definition can be written. */
public enum SqlDialect {
  DUCKDB,
  SPARK
}

/** Connections to DuckDB. */
@NullMarked
package dev.annals.internal.duckdb;

import org.jspecify.annotations.NullMarked;

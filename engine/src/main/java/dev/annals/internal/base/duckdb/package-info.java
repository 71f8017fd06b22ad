/** Connections to DuckDB. */
@NullMarked
package dev.annals.internal.base.duckdb;

import org.jspecify.annotations.NullMarked;

/** Parquet sources, through DuckDB's {@code read_parquet}. */
@NullMarked
package dev.annals.internal.source.read.parquet;

import org.jspecify.annotations.NullMarked;

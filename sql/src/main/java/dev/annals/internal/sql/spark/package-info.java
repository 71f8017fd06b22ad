/** A register in Spark's SQL, with the cells that DuckDB gives in any ANSI mode and time zone. */
@NullMarked
package dev.annals.internal.sql.spark;

import org.jspecify.annotations.NullMarked;

/** What the statistical formats share: rows of fixed width, decoded into DuckDB's vectors. */
@NullMarked
package dev.annals.internal.source.read.rows;

import org.jspecify.annotations.NullMarked;

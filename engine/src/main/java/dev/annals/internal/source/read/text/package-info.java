/** Delimited text, through DuckDB's {@code read_csv} with nothing left to its sniffer. */
@NullMarked
package dev.annals.internal.source.read.text;

import org.jspecify.annotations.NullMarked;

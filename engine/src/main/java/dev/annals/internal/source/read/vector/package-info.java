/** What Annals' own decoders have in common, and the path by which they fill DuckDB's vectors. */
@NullMarked
package dev.annals.internal.source.read.vector;

import org.jspecify.annotations.NullMarked;

/** The path by which Annals' own decoders fill DuckDB's vectors. */
@NullMarked
package dev.annals.internal.source.read.vector;

import org.jspecify.annotations.NullMarked;

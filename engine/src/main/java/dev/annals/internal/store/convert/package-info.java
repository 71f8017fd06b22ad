/** Writes sources as Parquet, and joins them into parts. */
@NullMarked
package dev.annals.internal.store.convert;

import org.jspecify.annotations.NullMarked;

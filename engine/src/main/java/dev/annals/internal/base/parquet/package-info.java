/** Parquet files as files: how they are written, their footers, and joining them end to end. */
@NullMarked
package dev.annals.internal.base.parquet;

import org.jspecify.annotations.NullMarked;

/**
 * The second stage: compares the sources with a store, writes them as Parquet parts, and publishes
 * the parts.
 */
@NullMarked
package dev.annals.internal.store;

import org.jspecify.annotations.NullMarked;

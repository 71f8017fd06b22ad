package dev.annals.internal.read.sas;

import org.jspecify.annotations.Nullable;

/**
 * A variable of the data set.
 *
 * @param offset where it starts in a row
 * @param storage what its display format says that it is
 */
record SasColumn(String name, @Nullable String label, int offset, int width, Storage storage) {}

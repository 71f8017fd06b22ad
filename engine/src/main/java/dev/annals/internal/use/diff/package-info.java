/** Compares the deliveries of a year, row by row. */
@NullMarked
package dev.annals.internal.use.diff;

import org.jspecify.annotations.NullMarked;

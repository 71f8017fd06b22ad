/** Compares the figures of years and periods with their neighbours'. It reads no data. */
@NullMarked
package dev.annals.internal.use.check.compare;

import org.jspecify.annotations.NullMarked;

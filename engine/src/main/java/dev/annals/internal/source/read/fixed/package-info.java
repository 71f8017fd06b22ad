/** Reads text whose columns have fixed widths, and the layouts that describe it. */
@NullMarked
package dev.annals.internal.source.read.fixed;

import org.jspecify.annotations.NullMarked;

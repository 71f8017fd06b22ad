/** Finds the sources, and the register and year of each. */
@NullMarked
package dev.annals.internal.source.discover;

import org.jspecify.annotations.NullMarked;

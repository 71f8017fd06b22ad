/** The decoder of Stata's .dta files. */
@NullMarked
package dev.annals.internal.read.stata;

import org.jspecify.annotations.NullMarked;

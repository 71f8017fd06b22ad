/** The decoder of Stata's .dta files. */
@NullMarked
package dev.annals.internal.source.read.stata;

import org.jspecify.annotations.NullMarked;

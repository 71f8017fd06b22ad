/** The decoder of SPSS system files. */
@NullMarked
package dev.annals.internal.source.read.spss;

import org.jspecify.annotations.NullMarked;

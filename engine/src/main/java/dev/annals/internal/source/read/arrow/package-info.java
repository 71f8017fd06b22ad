/** Feather and Arrow files, and what Arrow, pandas and R say of a table in any file's footer. */
@NullMarked
package dev.annals.internal.source.read.arrow;

import org.jspecify.annotations.NullMarked;

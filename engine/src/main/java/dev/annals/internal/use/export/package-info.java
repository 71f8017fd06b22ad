/** Writes a harmonised register to files of the user's. */
@NullMarked
package dev.annals.internal.use.export;

import org.jspecify.annotations.NullMarked;

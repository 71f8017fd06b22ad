/** Writes a harmonised register to files of the user's. */
@NullMarked
package dev.annals.internal.export;

import org.jspecify.annotations.NullMarked;

/**
 * The first stage: finds the input files, and reads each one as a table. It knows nothing of
 * stores.
 */
@NullMarked
package dev.annals.internal.source;

import org.jspecify.annotations.NullMarked;

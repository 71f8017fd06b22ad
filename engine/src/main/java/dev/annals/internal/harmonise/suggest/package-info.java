/** Finds variables that look like one, and codes that shift. */
@NullMarked
package dev.annals.internal.harmonise.suggest;

import org.jspecify.annotations.NullMarked;

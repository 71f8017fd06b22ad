/** Checks an edit of a dictionary, and says what it changes. Nothing here stores anything. */
@NullMarked
package dev.annals.internal.harmonise.checks;

import org.jspecify.annotations.NullMarked;

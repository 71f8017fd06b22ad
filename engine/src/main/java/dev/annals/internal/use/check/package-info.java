/** Checks a store's data: takes each part's figures, and runs the declared checks. */
@NullMarked
package dev.annals.internal.use.check;

import org.jspecify.annotations.NullMarked;

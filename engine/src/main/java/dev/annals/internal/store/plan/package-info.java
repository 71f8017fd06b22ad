/** Compares the sources of a run with what the store holds. */
@NullMarked
package dev.annals.internal.store.plan;

import org.jspecify.annotations.NullMarked;

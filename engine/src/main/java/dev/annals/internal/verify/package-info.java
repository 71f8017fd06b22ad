/** Proves that a store holds what its sources do. */
@NullMarked
package dev.annals.internal.verify;

import org.jspecify.annotations.NullMarked;

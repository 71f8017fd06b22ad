/** Proves that a store holds what its sources do. */
@NullMarked
package dev.annals.internal.use.verify;

import org.jspecify.annotations.NullMarked;

/** Registers and stores, open for queries. */
@NullMarked
package dev.annals.internal.query;

import org.jspecify.annotations.NullMarked;

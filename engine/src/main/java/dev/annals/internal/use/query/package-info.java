/** Registers and stores, open for queries. */
@NullMarked
package dev.annals.internal.use.query;

import org.jspecify.annotations.NullMarked;

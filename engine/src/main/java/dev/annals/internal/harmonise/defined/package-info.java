/** Keeps a store's defined tables, and checks them against its registers. */
@NullMarked
package dev.annals.internal.harmonise.defined;

import org.jspecify.annotations.NullMarked;

/** The dictionary tables and the views, in a store's database or in memory. */
@NullMarked
package dev.annals.internal.dictionary;

import org.jspecify.annotations.NullMarked;

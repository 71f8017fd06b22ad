/** Defined tables: their columns, the labels that pass through, and their views. */
@NullMarked
package dev.annals.internal.sql.defined;

import org.jspecify.annotations.NullMarked;

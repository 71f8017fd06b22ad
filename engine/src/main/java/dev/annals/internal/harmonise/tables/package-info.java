/** The dictionary's tables and views in a database, and their backup. */
@NullMarked
package dev.annals.internal.harmonise.tables;

import org.jspecify.annotations.NullMarked;

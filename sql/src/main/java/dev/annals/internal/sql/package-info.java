/** The SQL that Annals writes, as pure functions of names, types and paths. */
@NullMarked
package dev.annals.internal.sql;

import org.jspecify.annotations.NullMarked;

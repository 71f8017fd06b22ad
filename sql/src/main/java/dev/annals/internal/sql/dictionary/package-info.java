/** The dictionary: which columns of which parts make each variable, and its class. */
@NullMarked
package dev.annals.internal.sql.dictionary;

import org.jspecify.annotations.NullMarked;

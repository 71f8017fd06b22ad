/** Assignments: reading them, what they use, their stages and their types. */
@NullMarked
package dev.annals.internal.sql.derive;

import org.jspecify.annotations.NullMarked;

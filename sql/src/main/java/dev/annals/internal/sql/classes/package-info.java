/** Classes, and the rules by which a stored cell becomes a value of one. */
@NullMarked
package dev.annals.internal.sql.classes;

import org.jspecify.annotations.NullMarked;

/** Counts what a register's variables hold. */
@NullMarked
package dev.annals.internal.use.profile;

import org.jspecify.annotations.NullMarked;

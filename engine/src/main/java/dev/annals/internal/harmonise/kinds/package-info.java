/** Describes each kind of choice once, for its table, its backup, its sheet and its checks. */
@NullMarked
package dev.annals.internal.harmonise.kinds;

import org.jspecify.annotations.NullMarked;

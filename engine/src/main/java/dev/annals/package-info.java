/**
 * The public API of Annals. {@link dev.annals.Annals} is the way in; the packages under {@code
 * dev.annals.internal} may change in any release.
 */
@NullMarked
package dev.annals;

import org.jspecify.annotations.NullMarked;

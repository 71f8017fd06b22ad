/** Brings a store's database up to date with its parts and its user's choices. */
@NullMarked
package dev.annals.internal.harmonise.update;

import org.jspecify.annotations.NullMarked;

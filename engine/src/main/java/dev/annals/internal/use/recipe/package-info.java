/** Prints a store's decisions as a recipe in TOML, and reads one for a build to apply. */
@NullMarked
package dev.annals.internal.use.recipe;

import org.jspecify.annotations.NullMarked;

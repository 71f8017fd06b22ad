/** The {@code annals} command: arguments, progress and printing. Not an API. */
@NullMarked
package dev.annals.cli;

import org.jspecify.annotations.NullMarked;

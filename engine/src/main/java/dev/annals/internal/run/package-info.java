/** The whole flow, from inputs to views. */
@NullMarked
package dev.annals.internal.run;

import org.jspecify.annotations.NullMarked;

/** Tells the user what is new in a dictionary, and what needs a look. */
@NullMarked
package dev.annals.internal.harmonise.notices;

import org.jspecify.annotations.NullMarked;

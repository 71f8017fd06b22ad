/** The edits that commands make, each a function from a dictionary to new choices. */
@NullMarked
package dev.annals.internal.harmonise.edits;

import org.jspecify.annotations.NullMarked;

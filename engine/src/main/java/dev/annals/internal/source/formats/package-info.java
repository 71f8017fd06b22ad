/** The list of formats that Annals reads. */
@NullMarked
package dev.annals.internal.source.formats;

import org.jspecify.annotations.NullMarked;

/** What every format reader offers. A reader knows nothing of stores. */
@NullMarked
package dev.annals.internal.source.read;

import org.jspecify.annotations.NullMarked;

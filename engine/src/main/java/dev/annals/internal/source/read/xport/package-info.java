/** The decoder of SAS transport files. */
@NullMarked
package dev.annals.internal.source.read.xport;

import org.jspecify.annotations.NullMarked;

/** The sas7bdat decoder. */
@NullMarked
package dev.annals.internal.source.read.sas;

import org.jspecify.annotations.NullMarked;

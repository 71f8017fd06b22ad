/** The sas7bdat decoder. */
@NullMarked
package dev.annals.internal.read.sas;

import org.jspecify.annotations.NullMarked;

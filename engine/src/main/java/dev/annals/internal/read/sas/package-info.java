/** The sas7bdat decoder. {@code docs/formats.md} describes the format as it is read here. */
@NullMarked
package dev.annals.internal.read.sas;

import org.jspecify.annotations.NullMarked;

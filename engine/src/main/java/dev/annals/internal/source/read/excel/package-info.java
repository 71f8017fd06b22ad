/** Reads Excel workbooks. */
@NullMarked
package dev.annals.internal.source.read.excel;

import org.jspecify.annotations.NullMarked;

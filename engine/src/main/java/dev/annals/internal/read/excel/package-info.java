/** Reads Excel workbooks. */
@NullMarked
package dev.annals.internal.read.excel;

import org.jspecify.annotations.NullMarked;

/** The dictionary as an Excel workbook, in the layout of the R package dataRC. */
@NullMarked
package dev.annals.internal.harmonise.workbook;

import org.jspecify.annotations.NullMarked;

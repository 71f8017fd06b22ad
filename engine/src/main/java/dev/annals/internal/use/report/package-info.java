/** The report: one HTML page about a store. Its templates are in {@code src/main/jte}. */
@NullMarked
package dev.annals.internal.use.report;

import org.jspecify.annotations.NullMarked;

/** What a run has to tell the user. */
@NullMarked
package dev.annals.internal.report;

import org.jspecify.annotations.NullMarked;

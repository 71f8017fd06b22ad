/** The views that a dictionary describes. */
@NullMarked
package dev.annals.internal.sql.views;

import org.jspecify.annotations.NullMarked;

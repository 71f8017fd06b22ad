/** The dictionary editor, and the edits that need no workbook. */
@NullMarked
package dev.annals.internal.review;

import org.jspecify.annotations.NullMarked;

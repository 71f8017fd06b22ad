/** Matches columns across parts by what they hold, for suggestions and for warnings. */
@NullMarked
package dev.annals.internal.harmonise.suggest;

import org.jspecify.annotations.NullMarked;

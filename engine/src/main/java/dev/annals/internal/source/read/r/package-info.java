/** R's serialization format, as in .rds and .rda files. Only data is read: nothing is evaluated. */
@NullMarked
package dev.annals.internal.source.read.r;

import org.jspecify.annotations.NullMarked;

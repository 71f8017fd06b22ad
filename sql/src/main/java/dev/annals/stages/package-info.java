/** Plans assignments that use each other into the fewest SQL stages. */
@NullMarked
package dev.annals.stages;

import org.jspecify.annotations.NullMarked;

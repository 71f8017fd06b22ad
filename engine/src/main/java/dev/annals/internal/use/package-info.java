/**
 * The last stage: queries, exports, profiles, reports on and verifies a store, without changing it.
 */
@NullMarked
package dev.annals.internal.use;

import org.jspecify.annotations.NullMarked;

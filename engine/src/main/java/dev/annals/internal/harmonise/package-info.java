/**
 * The third stage: keeps each register's dictionary and its user's choices, and makes the views
 * from them.
 */
@NullMarked
package dev.annals.internal.harmonise;

import org.jspecify.annotations.NullMarked;

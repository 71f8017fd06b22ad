/** The store's files: where they lie, what their footers say, and how they are published. */
@NullMarked
package dev.annals.internal.store.files;

import org.jspecify.annotations.NullMarked;

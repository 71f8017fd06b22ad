/** Files and folders: checksums, removal, the order of names, and output that appears whole. */
@NullMarked
package dev.annals.internal.base.io;

import org.jspecify.annotations.NullMarked;

/** Notices sources that their names have probably put in the wrong register or year. */
@NullMarked
package dev.annals.internal.store.doubts;

import org.jspecify.annotations.NullMarked;

/** What Annals tells its user: notices, errors, shared phrases and commands to paste. */
@NullMarked
package dev.annals.internal.base.message;

import org.jspecify.annotations.NullMarked;

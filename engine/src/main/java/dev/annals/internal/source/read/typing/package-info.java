/** Types text by the rules that the user chose. */
@NullMarked
package dev.annals.internal.source.read.typing;

import org.jspecify.annotations.NullMarked;

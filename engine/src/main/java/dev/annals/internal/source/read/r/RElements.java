package dev.annals.internal.source.read.r;

import java.io.IOException;

/** The elements of an atomic vector, which stay in the file until they are wanted. */
interface RElements {
  /** Returns a cursor at an element. It may share the input with other cursors. */
  ElementCursor from(RInput in, long first) throws IOException;

  /** About how many bytes the elements' text takes. */
  default long textBytes() {
    return 0;
  }

  /** Reads one element after another, by the method that suits the vector's type. */
  interface ElementCursor {
    /** Returns the next number as the bits of a double, in which an integer's NA is a double's. */
    default long number() throws IOException {
      throw RInput.damaged();
    }

    /** Reads the next string. Returns false if it is NA. */
    default boolean string(RString into) throws IOException {
      throw RInput.damaged();
    }
  }
}

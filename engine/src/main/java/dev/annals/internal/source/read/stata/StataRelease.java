package dev.annals.internal.source.read.stata;

import dev.annals.internal.base.message.UnreadableSource;
import java.util.Set;

/** A version of the format, and the sizes of the fields that differ between versions. */
record StataRelease(int number) {
  private static final Set<Integer> KNOWN =
      Set.of(102, 103, 104, 105, 108, 110, 111, 113, 114, 115, 117, 118, 119);

  StataRelease {
    if (!KNOWN.contains(number)) {
      throw new UnreadableSource(
          "it has Stata format "
              + number
              + ", and Annals reads 102 to 119. Save it again without alias variables, or with"
              + " saveold");
    }
  }

  /** Whether its sections stand between tags, as in XML. */
  boolean isTagged() {
    return number >= 117;
  }

  boolean isUnicode() {
    return number >= 118;
  }

  /** Whether the release has .a to .z, which take the place of the largest integers. */
  boolean hasLetters() {
    return number >= 113;
  }

  int nameBytes() {
    return number >= 118 ? 129 : number >= 110 ? 33 : 9;
  }

  int formatBytes() {
    return number >= 118 ? 57 : number >= 114 ? 49 : number >= 105 ? 12 : 7;
  }

  int labelBytes() {
    return number >= 118 ? 321 : number >= 108 ? 81 : 32;
  }

  int variableNumberBytes() {
    return number >= 119 ? 4 : 2;
  }
}

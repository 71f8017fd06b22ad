package dev.annals.internal.source.read.r;

/** The types of R object that can hold data, with their codes in the file. */
enum RType {
  LOGICAL(10, Integer.BYTES),
  INTEGER(13, Integer.BYTES),
  REAL(14, Double.BYTES),
  COMPLEX(15, 2 * Double.BYTES),
  STRING(16, 0),
  LIST(19, 0),
  RAW(24, 1),
  /** NULL, a function, an environment, and whatever else is only passed over. */
  OTHER(-1, 0);

  final int code;

  /** The bytes of an element in a binary file, or 0 where they vary. */
  final int width;

  RType(int code, int width) {
    this.code = code;
    this.width = width;
  }

  static RType of(int code) {
    for (RType type : values()) {
      if (type.code == code) {
        return type;
      }
    }
    return OTHER;
  }

  boolean isNumber() {
    return this == LOGICAL || this == INTEGER || this == REAL || this == RAW;
  }
}

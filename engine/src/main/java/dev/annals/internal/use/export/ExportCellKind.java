package dev.annals.internal.use.export;

import dev.annals.internal.sql.classes.StoredType;
import java.time.LocalDate;

/** What a column becomes in a program whose cells are doubles and text. */
enum ExportCellKind {
  /** 0 or 1. */
  LOGICAL,
  NUMBER,
  /** Days since 1970. */
  DATE,
  /** Milliseconds since 1970. */
  DATETIME,
  /** Milliseconds since midnight. */
  TIME,
  TEXT;

  static final double MILLIS_PER_DAY = 86_400_000;

  /** A date, datetime or time as seconds, for a program that counts from the given day. */
  double seconds(double value, LocalDate zero) {
    double millis = this == DATE ? value * MILLIS_PER_DAY : value;
    return (this == TIME ? millis : millis - zero.toEpochDay() * MILLIS_PER_DAY) / 1000;
  }

  static ExportCellKind of(StoredType type) {
    return switch (type.family()) {
      case BOOLEAN -> LOGICAL;
      case SMALL_INTEGER, BIGINT, FLOAT, DOUBLE, DECIMAL -> NUMBER;
      case DATE -> DATE;
      case TIMESTAMP, TIMESTAMP_NS, TIMESTAMP_TZ -> DATETIME;
      case TIME -> TIME;
      case TEXT, OTHER -> type.name().endsWith("HUGEINT") ? NUMBER : TEXT;
    };
  }
}

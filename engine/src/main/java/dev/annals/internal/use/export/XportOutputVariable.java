package dev.annals.internal.use.export;

import dev.annals.internal.base.message.SummaryBuilder;
import java.io.IOException;
import java.time.LocalDate;

/**
 * How a SAS transport file describes and stores a column.
 *
 * @param width in bytes, within a row
 */
record XportOutputVariable(ExportCellKind kind, String name, int width, String label) {
  private static final LocalDate ZERO = LocalDate.of(1960, 1, 1);
  private static final int MAX_TEXT = 32_767;
  private static final int MAX_LABEL = 256;

  private static final int SHORT_NAME = 8;
  private static final int SHORT_LABEL = 40;
  private static final int FORMAT_NAME = 8;
  private static final int LONG_NAME = 32;
  private static final int UNUSED = 18;

  private static final int FRACTION_BITS = 56;
  private static final int EXCESS = 64;
  private static final long MISSING = (long) '.' << FRACTION_BITS;

  /** A width of 0 stands for the format's own. */
  private record DisplayFormat(String name, int width) {}

  static XportOutputVariable of(SurveyedColumn seen, String name, SummaryBuilder summary) {
    return new XportOutputVariable(
        seen.kind(),
        name,
        seen.kind() == ExportCellKind.TEXT ? seen.textWidth(MAX_TEXT) : Double.BYTES,
        new LabelFitter("SAS", seen.column(), summary)
            .fitted(seen.column().labelAs(name), MAX_LABEL));
  }

  /** Writes its description of 140 bytes. {@code number} counts from 1. */
  void describe(int number, int offset, BinaryOutput out) throws IOException {
    out.int16(kind == ExportCellKind.TEXT ? 2 : 1);
    out.int16(0);
    out.int16(width);
    out.int16(number);
    out.spaced(Utf8Text.cut(name, SHORT_NAME), SHORT_NAME);
    out.spaced(Utf8Text.cut(label, SHORT_LABEL), SHORT_LABEL);

    out.spaced(format().name(), FORMAT_NAME);
    out.int16(format().width());
    // No decimals, no justification, two unused bytes, and an informat without name, width or
    // decimals.
    out.padded("", 3 * Short.BYTES);
    out.spaced("", FORMAT_NAME);
    out.padded("", 2 * Short.BYTES);

    out.int32(offset);
    out.spaced(name, LONG_NAME);
    out.int16(Utf8Text.length(label));
    out.padded("", UNUSED);
  }

  /** Whether its description has room for only a part of its label. */
  boolean hasLongLabel() {
    return Utf8Text.length(label) > SHORT_LABEL;
  }

  /** Writes its entry among the long labels. */
  void writeLongLabel(int number, BinaryOutput out) throws IOException {
    out.int16(number);
    out.int16(name.length());
    out.int16(Utf8Text.length(label));
    out.tag(name + label);
  }

  void writeCell(ExportCursor row, int column, BinaryOutput out) throws IOException {
    switch (kind) {
      case TEXT -> out.spaced(row.text(column), width);
      case LOGICAL, NUMBER -> out.int64(ibm(row.number(column)));
      case DATE -> out.int64(ibm(row.number(column) - (double) ZERO.toEpochDay()));
      case DATETIME, TIME -> out.int64(ibm(kind.seconds(row.number(column), ZERO)));
    }
  }

  /**
   * IBM's number: a sign, a power of 16 that is 64 too high, and a fraction of 56 bits, which holds
   * the 53 of any double within {@link FormatLimits#XPORT}. NaN is missing.
   */
  private static long ibm(double value) {
    if (Double.isNaN(value) || value == 0) {
      return value == 0 ? 0 : MISSING;
    }
    int power = Math.floorDiv(Math.getExponent(value), 4) + 1;
    long fraction = (long) Math.scalb(Math.abs(value), FRACTION_BITS - 4 * power);
    return (value < 0 ? Long.MIN_VALUE : 0) | ((long) (power + EXCESS) << FRACTION_BITS) | fraction;
  }

  private DisplayFormat format() {
    return switch (kind) {
      case DATE -> new DisplayFormat("YYMMDD", "2020-12-31".length());
      case DATETIME -> new DisplayFormat("DATETIME", "31DEC2020:23:59:59".length() + 2);
      case TIME -> new DisplayFormat("TIME", 0);
      case LOGICAL, NUMBER, TEXT -> new DisplayFormat("", 0);
    };
  }
}

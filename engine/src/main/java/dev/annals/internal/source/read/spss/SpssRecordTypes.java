package dev.annals.internal.source.read.spss;

/** The numbers of the records in the dictionary of an SPSS system file, for reading and writing. */
public final class SpssRecordTypes {
  public static final int VARIABLE = 2;
  public static final int LABELS = 3;
  public static final int LABELLED = 4;
  public static final int DOCUMENT = 6;
  public static final int EXTENSION = 7;
  public static final int END = 999;

  // The subtypes of an extension record.
  public static final int INTEGERS = 3;
  public static final int FLOATS = 4;
  public static final int LONG_NAMES = 13;
  public static final int VERY_LONG_STRINGS = 14;
  public static final int CASE_COUNT = 16;
  public static final int ENCODING = 20;
  public static final int STRING_LABELS = 21;
  public static final int STRING_MISSING = 22;

  /** The width in a variable record that stands for a further slot of a string. */
  public static final int CONTINUATION = -1;

  private SpssRecordTypes() {}
}

package dev.annals.internal.source.read;

/** A group of reading options. A format names the groups that affect it. */
public enum SettingGroup {
  /** The names of the stored columns. Affects every format. */
  NAMES,
  /** Asking for text to be typed. Affects every format. */
  TYPING_REQUEST,
  /** The details of typing. Affects text and sheets, and other formats once typing is asked for. */
  TYPING,
  /** How cells spell numbers and missing values. Affects the same sources as {@link #TYPING}. */
  CELL_SPELLING,
  /** The lines above and below the table. Affects every format that {@link #HEADER} does. */
  SKIPPED_LINES,
  /** The layout that the user named for a file of fixed width. */
  LAYOUT,
  /** The names of the columns of a text file or a sheet. */
  HEADER,
  ENCODING,
  DELIMITER,
  SHEET,
  SPECIAL_MISSING,
  /**
   * The SAS catalogs or the layout beside a source. No option sets them, but they are remembered
   * like one.
   */
  CATALOGS;

  /** Whether a footer keeps the group's options in its {@code typing} object. */
  boolean isTyping() {
    return this == TYPING_REQUEST || this == TYPING;
  }
}

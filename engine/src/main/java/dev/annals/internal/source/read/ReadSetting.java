package dev.annals.internal.source.read;

/** The reading options, by which a format says which of them affect it. */
public enum ReadSetting {
  ENCODING,
  DELIMITER,
  /** The header, and how cells spell numbers and missing values. */
  CELLS,
  SHEET,
  SPECIAL_MISSING,
  CATALOGS
}

package dev.annals;

import java.util.Locale;

/** A kind of file that Annals writes. */
public enum OutputFormat {
  PARQUET,
  /** UTF-8 text with commas. */
  CSV,
  /** UTF-8 text with tabs. */
  TSV,
  /** An Excel workbook of one sheet. */
  XLSX,
  /** Stata's format 118, which Stata 14 and later read. */
  DTA,
  /** An SPSS system file. */
  SAV,
  /** A SAS transport file of version 8. */
  XPT,
  /** Feather version 2, which is Apache Arrow's file format. */
  FEATHER;

  /** Such as {@code .dta}. */
  public String extension() {
    return "." + name().toLowerCase(Locale.ROOT);
  }
}

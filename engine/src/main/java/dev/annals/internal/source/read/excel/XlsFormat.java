package dev.annals.internal.source.read.excel;

import java.util.List;

/** The workbooks of Excel 97 to 2003, which rank below .xlsx where a folder has both. */
public final class XlsFormat extends ExcelFormat {
  public XlsFormat() {
    super(List.of(".xls"));
  }
}

package dev.annals.internal.source.read.excel;

import dev.annals.internal.source.read.FileSignatures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** An open workbook, in either of Excel's file formats. */
interface SheetSource extends AutoCloseable {
  /** The signature tells the format, since programs often save an .xlsx under the name .xls. */
  static SheetSource open(Path file) throws IOException {
    if (FileSignatures.is(file, FileSignatures.XLS)) {
      return XlsWorkbook.open(file);
    }
    FileSignatures.expect(file, FileSignatures.ZIP);
    return ExcelWorkbook.open(file);
  }

  List<ExcelWorkbook.Sheet> sheets();

  /** Hands over the sheet's cells, row by row, for as long as they are wanted. */
  void read(ExcelWorkbook.Sheet sheet, Predicate<SheetCell> wantsMore);

  @Override
  void close() throws IOException;
}
